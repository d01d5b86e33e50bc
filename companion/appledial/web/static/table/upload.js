// Sends one of the host's files to the table.

import { LARGEST_FILE } from "/constants.js";

/**
 * The table's reply, which has an `error` if the file was not taken.
 * @param {string} route
 * @param {File} file
 * @param {Record<string, string>} [query]
 */
export async function upload(route, file, query = {}) {
  if (file.size > LARGEST_FILE) return { error: `${file.name} is over ${LARGEST_FILE >> 20} MB.` };
  try {
    const address = `${route}?${new URLSearchParams({ name: file.name, ...query })}`;
    const response = await fetch(address, { method: "POST", body: file });
    return await response.json();
  } catch {
    return { error: `${file.name} did not reach the table. Try again.` };
  }
}
