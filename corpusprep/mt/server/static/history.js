// The panels of effort and of past edits.

import { call } from "./api.js";
import { byId, counted, element } from "./dom.js";

const named = (reviser) => reviser || "Unnamed";

export async function showEffort() {
  const { revisers, agreements } = await call("GET", "effort");
  const lines = [
    ...revisers.map(
      (found) => `${named(found.reviser)}: ${found.changes_per_bulletin.toFixed(1)} changes for each bulletin, over ${counted(found.bulletins, "bulletin")}`,
    ),
    ...agreements.map(({ revisers: pair, sentences, percent }) => {
      const verdict = percent === null ? "changed nothing" : `agree on ${Math.round(percent)}% of their changes`;
      return `${pair.map(named).join(" and ")} ${verdict}, in ${counted(sentences, "sentence")}`;
    }),
  ];
  byId("effort").replaceChildren(...(lines.length ? lines : ["Nothing is confirmed yet."]).map((line) => element("li", {}, line)));
}

export async function showEdits(limit, withdraw) {
  const { total, edits } = await call("GET", `edits?limit=${limit}`);
  byId("total").textContent = counted(total, "edit");
  byId("more").hidden = total <= limit;
  byId("edits").replaceChildren(
    ...edits.map((edit) =>
      element(
        "li",
        {},
        element(
          "div",
          {},
          element("div", { className: "aside", lang: edit.src }, edit.source),
          element("div", { lang: edit.tgt }, edit.edited),
        ),
        element("button", { onclick: () => withdraw(edit), title: `${named(edit.reviser)}, ${edit.made}` }, "Withdraw"),
      ),
    ),
  );
}
