// The pairing form. A code works once, so a double tap must send it once.

import { ignoreSecondClicks } from "../shared/tap_guard.js";

ignoreSecondClicks();
