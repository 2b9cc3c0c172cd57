// The page's connection to the stand-in's server, and the world it was given on joining.

export const query = new URLSearchParams(location.search);

const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
const requests = new Map();
let lastRequest = 0;
let handlers = null;
const early = [];

export function send(message) {
  socket.send(JSON.stringify(message));
}

/** Resolves to what the event's handler makes of the answer. */
export function request(message) {
  const id = ++lastRequest;
  send({ ...message, id });
  return new Promise((resolve, reject) => requests.set(id, { resolve, reject }));
}

function dispatch(message) {
  const waiting = requests.get(message.id);
  requests.delete(message.id);
  const handler = handlers?.[message.event];
  try {
    const result = handler ? handler(message) : message;
    waiting?.resolve(result);
  } catch (error) {
    if (!waiting) throw error;
    waiting.reject(error);
  }
}

socket.addEventListener("message", ({ data }) => {
  const message = JSON.parse(data);
  if (handlers || message.event === "join") dispatch(message);
  else early.push(message);
});

/** Events wait until the documents exist. */
export function listen(handlersByEvent) {
  handlers = handlersByEvent;
  for (const message of early.splice(0)) dispatch(message);
}

await opened;
export const world = await request({
  event: "join",
  user: query.get("user"),
  tab: query.get("tab"),
});
export const generation = Number.parseInt(world.version, 10);
