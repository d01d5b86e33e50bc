// This phone's drafts. A dealt card is kept as its number, never as its text.

import { drafts } from "../shared/drafts.js";
import { redraw } from "./live.js";

export const { recall, remember } = drafts("appledial-draft-1", redraw);
