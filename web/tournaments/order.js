// Puts rows in a new order without taking away the focus, or the row that is about to be clicked.

const STILLNESS_MS = 2000;

/**
 * Makes these the parent's children. A node that is moved loses the focus, so the rest move
 * around the one that has it.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * The items in the order that their keys had before, followed by any new ones.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 * @param {Key[]} keys
 */
export function inOrderOf(items, keyOf, keys) {
  const places = new Map(keys.map((key, place) => [key, place]));
  const placeOf = (/** @type {Item} */ item) => places.get(keyOf(item)) ?? keys.length;
  return items.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/**
 * Tells whether a pointer is pressed in an area, or has just moved in it.
 * @param {HTMLElement} area
 * @param {() => void} onStill Called when it no longer is.
 */
export function watchPointer(area, onStill) {
  let timer = 0;
  function stir() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (area.matches(":active")) return stir();
      timer = 0;
      onStill();
    }, STILLNESS_MS);
  }
  for (const type of ["pointermove", "pointerdown", "touchmove"]) {
    area.addEventListener(type, stir, { passive: true });
  }
  return () => timer !== 0;
}
