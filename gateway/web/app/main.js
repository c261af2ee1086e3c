/** The browser client. Each part listens to the one client of world.js. */

import { mountCommandLine } from './command_line.js';
import { mountDialogue } from './dialogue.js';
import { mountFloor, scene } from './floor.js';
import { mountKeys } from './keys.js';
import { mountLog } from './log.js';
import { mountMatch } from './match.js';
import { mountMenu } from './menu.js';
import { mountReplyCards } from './reply_cards.js';
import { watchErrands } from './requests.js';
import { mountRoom } from './room.js';
import { startSession } from './session.js';
import { mountStanding } from './standing.js';
import { mountTabs } from './tabs.js';
import { mountTrade } from './trade.js';
import { mountTranscript } from './transcript.js';
import { mountWelcome } from './welcome.js';
import { client } from './world.js';

startSession();
mountLog();
mountTabs();
mountMenu();
mountKeys();
mountCommandLine();
mountTranscript();
mountRoom();
mountFloor();
mountStanding();
mountMatch();
mountReplyCards();
mountDialogue();
mountTrade();
mountWelcome();
watchErrands();

// For players who script their own character from the browser's console.
Object.assign(globalThis, { warren: { client, scene } });
