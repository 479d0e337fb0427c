// Makes a realm in which one call can leave nothing behind for the next, and learns nothing of its host.

/** What tells the time or depends on the collector, and so would differ between instances. */
const REMOVED = ["performance", "WeakRef", "FinalizationRegistry", "Atomics", "SharedArrayBuffer"];
const DATE_PARTS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];
const ERRORS = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/**
 * @param {object} host
 * @param {number} host.now The time that `Date` always gives.
 * @param {() => number} host.random
 * @param {(line: string) => void} host.log
 * @param {object[]} host.lent What else a script will be handed.
 */
export function seal({ now, random, log, lent }) {
  for (const name of REMOVED) Reflect.deleteProperty(globalThis, name);
  // Their setters write to the realm, frozen or not.
  for (const name of ["prepareStackTrace", "stackTraceLimit"]) Reflect.deleteProperty(Error, name);
  /** @param {unknown[]} parts */
  const print = (...parts) => log(parts.map(words).join(" ").toWellFormed());
  Object.assign(globalThis, {
    Date: stoppedDate(now),
    console: { log: print, info: print, debug: print, warn: print, error: print },
    /** @param {unknown} value */
    structuredClone: (value) => value && JSON.parse(JSON.stringify(value)),
  });
  Math.random = random;

  for (const { prototype } of [Object, Function, ...ERRORS]) {
    for (const name of Object.getOwnPropertyNames(prototype)) allowShadowing(prototype, name);
  }
  for (const { prototype } of [Array, Map, Set]) allowShadowing(prototype, "constructor");
  freezeAll([globalThis, ...lent, ...unnamedBuiltIns()]);
}

/** @param {unknown} value */
export function words(value) {
  try {
    return typeof value !== "object" || value instanceof Error ? `${value}` : JSON.stringify(value);
  } catch {
    return `a ${typeof value}`;
  }
}

/**
 * A `Date` whose clock stands still, and whose time zone is UTC.
 * @param {number} now
 */
function stoppedDate(now) {
  const Real = Date;
  /** @type {Record<string, any>} */
  const methods = Real.prototype;
  for (const part of DATE_PARTS) {
    for (const verb of ["get", "set"]) methods[verb + part] = methods[`${verb}UTC${part}`];
  }
  Object.assign(Real, { now: () => now });
  /** @type {DateConstructor} */
  const Stopped = new Proxy(Real, {
    apply: () => new Real(now).toUTCString(),
    construct(_, parts, target) {
      const time = parts.length > 1 ? Reflect.apply(Real.UTC, Real, parts) : [...parts, now][0];
      return Reflect.construct(Real, [time], target);
    },
  });
  Object.assign(methods, {
    constructor: Stopped,
    getDay: methods.getUTCDay,
    toString: methods.toUTCString,
    getTimezoneOffset: () => 0,
  });
  return Stopped;
}

/**
 * Freezing a prototype would also forbid `error.name = …` or `counts.constructor = …` on whatever
 * inherits from it. A setter lets those through.
 * @param {object} prototype
 * @param {string} name
 */
function allowShadowing(prototype, name) {
  const { value, writable } = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
  if (!writable) return;
  Object.defineProperty(prototype, name, {
    // The property lets `freezeAll` find the value.
    get: Object.assign(() => value, { value }),
    set(own) {
      const plain = { value: own, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, name, plain);
    },
  });
}

/** Samples of the built-in objects that no global leads to. */
function unnamedBuiltIns() {
  const iterables = [[], "", new Map(), new Set()];
  return [
    ...iterables.map((iterable) => iterable[Symbol.iterator]()),
    "".matchAll(/./g),
    [].values().drop(0),
    Iterator.from({ next: () => ({ done: true, value: undefined }) }),
    function* () {},
    async () => {},
    async function* () {},
  ].map(Object.getPrototypeOf);
}

/** @param {object[]} roots */
function freezeAll(roots) {
  const found = new Set(roots);
  for (const object of found) {
    const parts = [Object.getPrototypeOf(object)];
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      parts.push(value, get, set);
    }
    for (const part of parts) if (Object(part) === part) found.add(part);
    Object.freeze(object);
  }
}
