// One sentence beside its source.

import { call } from "./api.js";
import { counted, differenceNodes, element, whenIdle } from "./dom.js";

const WARNINGS = { "unknown-word": "unknown word", spelling: "suspect spelling", value: "check the value" };
const ORIGINS = { memory: "memory", "near-match": "engine, with a near match", engine: "engine", "post-editor": "post-editor" };

export class Row {
  changes = 0;
  /** The edit that the server holds for this row, if any. */
  stored = null;
  #queried = null;
  #isSending = false;

  /** `job` is the text in hand: its `src`, `to` and `document`, and the actions `move`, `confirmed` and `changed`. */
  constructor(sentence, number, job) {
    this.job = job;
    this.input = element("textarea", { rows: 1, lang: job.to, ariaLabel: `Translation of sentence ${number}` });
    [this.notes, this.difference, this.answer] = ["notes", "changes", "answer"].map((className) => element("p", { className }));
    this.answer.role = "status";
    this.near = element("div", {});
    this.node = element(
      "li",
      {},
      element("div", {}, element("p", { className: "original", lang: job.src }, sentence.source), this.near),
      element("div", {}, this.input, this.notes, this.difference, this.answer),
    );
    const compareSoon = whenIdle(() => this.#compare());
    this.input.addEventListener("input", () => {
      this.refresh();
      compareSoon();
    });
    this.input.addEventListener("keydown", (event) => this.#press(event));
    this.show(sentence);
  }

  get text() {
    return this.input.value;
  }

  get isConfirmed() {
    return this.stored?.edited === this.text;
  }

  get isUnsaved() {
    return !this.isConfirmed && this.text !== this.sentence.text;
  }

  show(sentence) {
    this.sentence = sentence;
    this.input.value = sentence.text;
    this.notes.replaceChildren(
      element("span", { className: "origin" }, ORIGINS[sentence.origin]),
      ...sentence.warnings.map(({ kind, text }) => element("span", { className: `warning ${kind}` }, `${WARNINGS[kind]}: ${text}`)),
    );
    this.near.replaceChildren(
      ...sentence.near.map((match, index) =>
        element(
          "p",
          { className: "near" },
          element("span", {}, `Near match ${index + 1}, ${Math.round(100 * match.similarity)}%: `, ...differenceNodes(match.differences)),
          element("span", { lang: this.job.to }, match.translation),
        ),
      ),
    );
  }

  /** Fits the box to its text, and shows whether that text is the confirmed one. */
  refresh() {
    this.input.style.height = "auto";
    this.input.style.height = `${this.input.scrollHeight + 2}px`;
    this.node.classList.toggle("confirmed", this.isConfirmed);
    this.#say("done", this.isConfirmed ? "Confirmed and learnt." : "");
  }

  #say(className, message) {
    this.answer.replaceChildren(message ? element("span", { className }, message) : "");
  }

  #press(event) {
    const match = event.altKey && this.sentence.near[Number(event.code.replace("Digit", "")) - 1];
    if (event.isComposing) return;
    if (event.key === "Enter") this.#confirm();
    else if (event.key === "Escape") this.#type(this.sentence.text);
    else if (event.altKey && ["ArrowUp", "ArrowDown"].includes(event.key)) this.job.move(this, event.key === "ArrowUp" ? -1 : 1);
    else if (match) this.#type(match.translation);
    else return;
    event.preventDefault();
  }

  /** Replaces the text as typing would, so that Ctrl+Z brings the old one back. */
  #type(text) {
    this.input.select();
    document.execCommand("insertText", false, text);
  }

  async #compare() {
    const text = this.text;
    const pieces = await call("POST", "differences", { old: this.sentence.text, new: text }).catch(() => []);
    if (text !== this.text) return;
    this.changes = pieces.filter((piece) => piece.changed).length;
    this.difference.replaceChildren(...(this.changes ? [`${counted(this.changes, "change")}: `, ...differenceNodes(pieces)] : []));
    this.job.changed();
  }

  async #confirm() {
    if (this.#isSending) return;
    if (this.isConfirmed) return this.job.move(this, 1);
    const { to, document, reviser } = this.job;
    const edit = { source: this.sentence.source, shown: this.sentence.text, edited: this.text, to, document };
    this.#isSending = true;
    try {
      this.stored = await call("POST", "edits", { ...edit, reviser: reviser(), insist: this.#queried === this.text });
      this.refresh();
      this.job.confirmed(this);
    } catch (error) {
      this.#queried = error.canInsist ? edit.edited : null;
      this.#say("query", `Not learnt: ${error.message}${error.canInsist ? ". Press Enter again if that is meant." : ""}`);
    } finally {
      this.#isSending = false;
    }
  }
}
