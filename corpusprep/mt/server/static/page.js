import { call, download } from "./api.js";
import { byId, counted, element } from "./dom.js";
import { showEdits, showEffort } from "./history.js";
import { Row } from "./row.js";
import { watchSource } from "./source.js";

const MORE_EDITS = 8;
const checkSource = watchSource(() => byId("direction").value || null);
/** The request that the rows answer. */
let asked = null;
let rows = [];
let shownEdits = MORE_EDITS;

/** An event handler whose failure is shown, and not lost in the console. */
const reporting = (action) => async (event) => {
  event?.preventDefault?.();
  byId("status").textContent = "";
  await action(event).catch((error) => (byId("status").textContent = error.message));
};

async function translate() {
  if (rows.some((row) => row.isUnsaved) && !confirm("Discard the changes that are not confirmed?")) return;
  const direction = byId("direction").selectedOptions[0];
  const request = { text: byId("source").value, to: direction.value, edits: !byId("independent").checked };
  const answer = await call("POST", "translate", request);
  const job = {
    src: direction.dataset.src,
    to: answer.to,
    document: answer.document,
    reviser: () => byId("reviser").value.trim(),
    move,
    changed: showTally,
    confirmed: reporting(afterEdit),
  };
  asked = request;
  rows = answer.sentences.map((sentence, index) => new Row(sentence, index + 1, job));
  byId("rows").replaceChildren(...rows.map((row) => row.node));
  byId("revision").hidden = !rows.length;
  rows.forEach((row) => row.refresh());
  showTally();
  rows[0]?.input.focus();
}

function move(row, step) {
  const next = rows[rows.indexOf(row) + step]?.input;
  (next ?? (step < 0 ? byId("source") : document.querySelector("[data-format]"))).focus();
}

async function afterEdit(row) {
  if (document.activeElement === row.input) move(row, 1);
  showTally();
  await Promise.all([showHistory(), retranslate()]);
}

/** The rows that the reviser has not touched take up what was just learnt. */
async function retranslate() {
  const isOpen = (row) => !row.stored && !row.isUnsaved;
  const open = rows.filter(isOpen);
  if (!asked?.edits || !open.length) return;
  const texts = open.map((row) => row.sentence.source);
  const { translations } = await call("POST", "translate/batch", { texts, to: asked.to });
  open.forEach((row, index) => {
    const [sentence, ...others] = translations[index].sentences;
    const isNews = sentence && sentence.text !== row.text && [sentence.origin, row.sentence.origin].includes("memory");
    if (!isNews || others.length || !isOpen(row)) return;
    row.show({ ...sentence, block: row.sentence.block });
    row.refresh();
  });
}

function showTally() {
  const changes = rows.reduce((sum, row) => sum + row.changes, 0);
  const confirmed = rows.filter((row) => row.isConfirmed).length;
  byId("tally").textContent = `${confirmed} of ${counted(rows.length, "sentence")} confirmed, ${counted(changes, "change")}`;
}

const showHistory = () => Promise.all([showEffort(), showEdits(shownEdits, reporting(withdraw))]);

async function withdraw(edit) {
  await call("DELETE", `edits/${edit.id}`);
  for (const row of rows.filter((found) => found.stored?.id === edit.id)) {
    row.stored = null;
    row.refresh();
  }
  showTally();
  await Promise.all([showHistory(), retranslate()]);
  byId("export").focus();
}

async function start() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const { directions } = await call("GET", "health");
  const options = directions.map(([src, tgt]) => {
    const option = element("option", { value: tgt, selected: tgt === localStorage.to }, `${names.of(src)} to ${names.of(tgt)}`);
    option.dataset.src = src;
    return option;
  });
  byId("direction").replaceChildren(...options);
  byId("reviser").value = localStorage.reviser ?? "";
  checkSource();
  await showHistory();
}

byId("asking").onsubmit = reporting(translate);
byId("source").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("asking").requestSubmit();
};
byId("direction").onchange = () => {
  localStorage.to = byId("direction").value;
  checkSource();
};
byId("reviser").oninput = () => (localStorage.reviser = byId("reviser").value);
byId("export").onclick = reporting(() => download("GET", "edits/export"));
byId("more").onclick = reporting(() => {
  shownEdits *= 4;
  return showHistory();
});
byId("unlock").onsubmit = reporting(async () => {
  sessionStorage.token = byId("token").value.trim();
  await start();
  byId("unlock").hidden = true;
  byId("source").focus();
});
for (const button of document.querySelectorAll("[data-format]")) {
  button.onclick = reporting(() => {
    const sentences = rows.map(({ sentence, text }) => ({ block: sentence.block, source: sentence.source, text }));
    return download("POST", "download", { text: asked.text, to: asked.to, sentences, format: button.dataset.format });
  });
}
onresize = () => rows.forEach((row) => row.refresh());
onbeforeunload = (event) => {
  if (rows.some((row) => row.isUnsaved)) event.preventDefault();
};
reporting(start)();
