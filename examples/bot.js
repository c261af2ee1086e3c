// A bot that greets whoever arrives and rolls a die when asked. It rides out server restarts.
//
//   npm install ws
//   node examples/bot.js ws://127.0.0.1:8080/ws Porter a-password
import WebSocket from 'ws';
import { Client, Refusal } from '../gateway/web/lib/warren.js';

const DIE_FACES = 6;

const [url, name, password] = process.argv.slice(2);
if (!password) {
  console.error('Usage: node bot.js URL NAME PASSWORD');
  process.exit(2);
}
const client = new Client(url, { WebSocket });

/** @param {string} text */
function say(text) {
  client.act({ verb: 'say', text }).catch((error) => console.error(error.message));
}

async function enter() {
  await client.connect();
  try {
    await client.create(name, password);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'name_taken')) {
      throw error;
    }
    await client.login(name, password);
  }
}

client.on('arrived', (arrival) => say(`Welcome to ${client.state.room?.name}, ${arrival.name}!`));
client.on('said', (speech) => {
  if (speech.player !== client.state.me && /\broll\b/i.test(speech.text)) {
    say(`${speech.name} gets a ${1 + Math.floor(Math.random() * DIE_FACES)}.`);
  }
});
client.on('status', (status) => console.log(status));

enter().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
