// Uses the types that openapi-typescript has generated; docs/clients.md has the commands.
//
// Usage: node client.mjs [SERVER_URL]
// Set SOLVERY_KEY if the server needs an API key.

import createClient from "openapi-fetch";
import type { components, paths } from "./solvery.js";

type Schemas = components["schemas"];

const key = process.env.SOLVERY_KEY;
// The second type picks the JSON reply of a route that can also reply in text.
const api = createClient<paths, `${string}/${string}json`>({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8080",
  headers: key ? { Authorization: `Bearer ${key}` } : {},
});

function checked<Reply>({ data, error }: { data?: Reply; error?: Schemas["Problem"] }): Reply {
  if (data === undefined) throw new Error(`the server refused: ${error?.detail}`);
  return data;
}

/** Sends a board as an object, and then as text. */
async function solveBoards() {
  const grid = [
    [4, 2, 3],
    [9, 5, 6],
    [1, 7, 8],
  ];
  for (const puzzle of [{ grid }, "4 2 3\n9 5 6\n1 7 8\n"]) {
    const job = checked(await api.POST("/v1/tile-loop/solve", { body: { puzzle } }));
    if (job.result?.moves) console.log("moves:", ...job.result.moves);
  }
}

/** Sends a batch, waits for its end, and reads its results in the order sent. */
async function generatePuzzles(): Promise<Schemas["BimaruPuzzle"][]> {
  const jobs = [0, 1, 2].map((seed): Schemas["BatchItem"] => ({
    game: "bimaru",
    operation: "generate",
    request: { seed },
  }));
  let batch: { id: string; finished?: boolean } = checked(
    await api.POST("/v1/batches", { body: { jobs } }),
  );
  const path = { id: batch.id };
  while (!batch.finished) {
    batch = checked(await api.GET("/v1/batches/{id}", { params: { path, query: { wait: 30 } } }));
  }

  const puzzles = [];
  for (const job of checked(await api.GET("/v1/batches/{id}/jobs", { params: { path } })).jobs) {
    if (job.game === "bimaru" && job.operation === "generate" && job.result?.puzzle) {
      puzzles.push(job.result.puzzle);
    }
  }
  return puzzles;
}

await solveBoards();
for (const puzzle of await generatePuzzles()) {
  const job = checked(await api.POST("/v1/bimaru/solve", { body: { puzzle } }));
  if (job.result) console.log(job.result.unique ? "unique" : "not unique");
}
