// Installing a script from a file.

import { hasCode } from "../../clients/js/src/index.js";
import { field, form } from "../ui/controls.js";
import { card, h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast, toastFailure } from "../ui/notices.js";

/**
 * @param {import("./api.js").AdminApi} api
 * @param {() => Promise<import("./scripts.js").Script[]>} refresh Reads and redraws the list.
 * @param {AbortSignal} signal
 */
export function installCard(api, refresh, signal) {
  const fileField = field("Script", { type: "file", accept: ".js,.mjs" });
  const note = "It must be the kind that the script declares. It is filled in from the file.";
  const kindField = field(
    "Kind",
    { name: "kind", autocomplete: "off", autocapitalize: "off" },
    note,
  );
  const chooser = /** @type {HTMLInputElement} */ (fileField.control);
  const kindInput = /** @type {HTMLInputElement} */ (kindField.control);

  async function fillInKind() {
    const file = chooser.files?.[0];
    if (file) kindInput.value = likelyKind(file.name, await file.text());
  }
  chooser.addEventListener("change", () => fillInKind().catch(toastFailure));

  async function install() {
    const [file, kind] = [/** @type {File} */ (chooser.files?.[0]), kindInput.value.trim()];
    const script = await file.arrayBuffer().catch(() => {
      // A browser refuses a file that was saved after it was chosen, as when a fault has been mended.
      order.reset();
      throw new PageError("The file has changed or gone since it was chosen. Choose it again.");
    });
    const old = (await refresh()).find((other) => other.kind === kind);
    if (old && !(await confirmed(replacing(old), signal))) return;
    const installed = await api.install(kind, file.name, script).catch(explain).finally(refresh);
    order.reset();
    toast(`${nameOf(installed)} is installed.`);
  }

  const order = form("Install", install, fileField, kindField);
  order.classList.add("install");
  const warning = "A script runs inside the server, so install only code that you trust.";
  return card("Install a script", h("p", { class: "note" }, warning), order);
}

/**
 * The route needs the kind, which only running the script would tell for certain.
 * @param {string} fileName
 * @param {string} source
 */
function likelyKind(fileName, source) {
  const stem = fileName.replace(/\.m?js$/, "").toLowerCase();
  const declared = [...source.matchAll(/\bkind["']?\s*:\s*["'`]([a-z][\w-]*)["'`]/g)].map(
    ([, kind]) => kind,
  );
  // A game's pieces may have kinds too, and a bundle puts its export last.
  return declared.includes(stem) ? stem : (declared.at(-1) ?? stem);
}

/** @param {import("./scripts.js").Script} old */
const replacing = (old) => ({
  question: `Replace ${nameOf(old)}?`,
  consequence:
    "New games get the new rules, and those that have begun keep theirs. To go back, you will need the old file.",
  action: "Replace",
});

/**
 * A fault is passed on word for word, since it names a file and quotes code.
 * @param {unknown} error
 * @returns {never}
 */
function explain(error) {
  throw hasCode(error, "malformed")
    ? new PageError(`It was not installed: ${error.message}`)
    : error;
}
