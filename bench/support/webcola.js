// Runs WebCola's removeOverlaps on scenes from standard input: a line each, of x y w h for each box.
// Prints a line a scene: the best seconds of a few runs, and the summed squared movement.
const { Rectangle, removeOverlaps } = require("webcola");

let state = 1;
// WebCola leaves overlaps between boxes with tied centres, unless they are shaken a little.
function jitter() {
  state = (state * 48271) % 2147483647;
  return (state / 2147483647 - 0.5) / 1000;
}

function run(numbers) {
  const boxes = [];
  for (let i = 0; i < numbers.length; i += 4) {
    const x = numbers[i] + jitter();
    const y = numbers[i + 1] + jitter();
    boxes.push(new Rectangle(x, x + numbers[i + 2], y, y + numbers[i + 3]));
  }
  const start = process.hrtime.bigint();
  removeOverlaps(boxes);
  const seconds = Number(process.hrtime.bigint() - start) / 1e9;
  const squares = boxes.map(
    (box, i) => (box.x - numbers[4 * i]) ** 2 + (box.y - numbers[4 * i + 1]) ** 2,
  );
  return [seconds, squares.reduce((sum, square) => sum + square, 0)];
}

for (const line of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  const runs = [1, 2, 3].map(() => run(line.split(" ").map(Number)));
  console.log(Math.min(...runs.map(([seconds]) => seconds)), runs[0][1]);
}
