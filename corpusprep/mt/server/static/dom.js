// Every text reaches the page as a text node, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The runs of a comparison, with what went struck out and what came highlighted. */
export function differenceNodes(pieces) {
  return pieces.flatMap((piece) =>
    piece.changed
      ? [element("del", {}, piece.old), element("ins", {}, piece.new)].filter((node) => node.textContent)
      : [piece.new],
  );
}

/** Runs an action once its calls have paused. */
export function whenIdle(action, milliseconds = 200) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
