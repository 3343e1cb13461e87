// A worker that wakes a hidden page for each tick, so that a room keeps its connection.

setInterval(() => postMessage(null), 1000 / 60);
