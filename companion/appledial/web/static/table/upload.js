// Sends one of the host's files to the table.

import { LARGEST_FILE } from "/constants.js";
import { inPageLanguage, msg } from "../shared/words.js";

/**
 * The table's reply, which has an `error` if the file was not taken.
 * @param {string} route
 * @param {File} file
 * @param {Record<string, string>} [query]
 */
export async function upload(route, file, query = {}) {
  if (file.size > LARGEST_FILE) {
    return {
      error: msg("{file} is over {limit} MB.", { file: file.name, limit: LARGEST_FILE >> 20 }),
    };
  }
  try {
    const address = `${route}?${new URLSearchParams({ name: file.name, ...query })}`;
    const response = await fetch(inPageLanguage(address), { method: "POST", body: file });
    return await response.json();
  } catch {
    return { error: msg("{file} did not reach the table. Try again.", { file: file.name }) };
  }
}
