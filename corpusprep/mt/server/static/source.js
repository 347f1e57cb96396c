// The writing aid: marks unknown and misspelt words while the source is typed.

import { call } from "./api.js";
import { byId, element, whenIdle } from "./dom.js";

const MOST_ADVICE = 8;

export function watchSource(target) {
  const [source, layer] = [byId("source"), byId("marks")];

  async function check() {
    const [text, to] = [source.value, target()];
    const marks = await call("POST", "check", { text, to }).catch(() => []);
    if (text !== source.value || to !== target()) return;
    const characters = [...text]; // the server counts code points
    layer.replaceChildren();
    let position = 0;
    for (const mark of marks) {
      layer.append(characters.slice(position, mark.start).join(""), element("mark", { className: mark.kind }, mark.word));
      position = mark.end;
    }
    layer.append(characters.slice(position).join(""), "\n");
    layer.scrollTop = source.scrollTop;
    byId("advice").textContent = advice(marks);
  }

  const checkSoon = whenIdle(check);
  source.addEventListener("scroll", () => (layer.scrollTop = source.scrollTop));
  source.addEventListener("input", () => {
    layer.replaceChildren();
    checkSoon();
  });
  return checkSoon;
}

function advice(marks) {
  const listed = (title, kind, describe) => {
    const words = [...new Set(marks.filter((mark) => mark.kind === kind).map(describe))];
    return words.length ? `${title}: ${words.slice(0, MOST_ADVICE).join(", ")}${words.length > MOST_ADVICE ? "…" : "."}` : "";
  };
  const misspelt = listed("Misspelt", "spelling", (mark) => `${mark.word} (${mark.suggestions[0]}?)`);
  return `${misspelt} ${listed("Unknown to the translator", "unknown-word", (mark) => mark.word)}`.trim();
}
