// Draws the games of replay.rs. Every name is set as text, and never as markup.
"use strict";
const { board, games } = JSON.parse(document.getElementById("games").textContent);
const [choice, slider, ring, middle] = ["choice", "turn", "ring", "middle"].map(id => document.getElementById(id));
const side = board.length / 4;
let timer = null;

function add(parent, tag, className, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

ring.style.gridTemplate = `repeat(${side + 1}, minmax(0, 1fr)) / repeat(${side + 1}, minmax(0, 1fr))`;
const cells = board.map(([name, colour], index) => {
  const cell = add(ring, "div", "cell"), along = index % side;
  const [row, column] = [[side, side - along], [side - along, 0], [0, along], [along, side]][Math.floor(index / side)];
  cell.style.gridArea = `${row + 1} / ${column + 1}`;
  cell.title = name;
  if (colour) cell.style.borderTop = `5px solid ${colour}`;
  add(cell, "div", "place", name);
  return { cell, deed: add(cell, "b", "deed"), tokens: add(cell, "div", "tokens") };
});

function draw() {
  const game = games[choice.selectedIndex], now = Number(slider.value), deeds = new Map();
  for (const turn of game.turns.slice(0, now + 1)) for (const deed of turn[3]) deeds.set(deed[0], deed);
  cells.forEach(({ cell, deed, tokens }, index) => {
    const [, owner, buildings, mortgaged] = deeds.get(index) ?? [index, null, 0, false];
    cell.className = owner === null ? "cell" : `cell owned seat-${owner}`;
    const state = mortgaged ? "M" : buildings === 5 ? "hotel" : "⌂".repeat(buildings);
    deed.textContent = owner === null ? "" : `${owner + 1} ${state}`;
    tokens.replaceChildren();
  });
  const [round, told, players] = game.turns[now];
  middle.replaceChildren();
  add(middle, "h4", "", `Round ${round}`);
  players.forEach((player, seat) => {
    const line = add(middle, "div", "");
    add(line, "span", `token seat-${seat}`, seat + 1);
    add(line, "bdi", "", ` ${game.players[seat]}`);
    add(line, "b", "", player ? ` ${player[1]}` : " is out");
    if (player) add(cells[player[0]].tokens, "span", `token seat-${seat}`, seat + 1);
  });
  add(middle, "p", "", told);
  if (now === game.turns.length - 1) play(false);
}

function step(turns) {
  slider.value = Number(slider.value) + turns;
  draw();
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(step, 600, 1) : null;
  document.getElementById("play").textContent = on ? "Pause" : "Play";
}

function begin() {
  const game = games[choice.selectedIndex], link = document.getElementById("scenario");
  slider.max = game.turns.length - 1;
  slider.value = 0;
  link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(game.scenario)}`;
  link.download = `game-${choice.selectedIndex + 1}.scenario`;
  draw();
}

choice.onchange = begin;
slider.oninput = draw;
document.getElementById("back").onclick = () => step(-1);
document.getElementById("on").onclick = () => step(1);
document.getElementById("play").onclick = () => play(timer === null);
begin();
