// Elements, found and made. Text only ever goes in as text.

/** @param {string} name */
export function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`wb-${name}`));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} textContent
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
export function element(tag, textContent, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

/** Hand the reader a file. @param {string} download @param {BlobPart} content */
export function offer(download, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", "", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Ask before work is replaced or removed.
 * @param {string} question
 * @param {string} yes The words on the button that agrees.
 * @returns {Promise<boolean>}
 */
export function agreed(question, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  part("question").textContent = question;
  part("yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
