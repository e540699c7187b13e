// Swagger UI, on this server's OpenAPI document.

const FILE = "application/octet-stream";

/**
 * The document calls a text body a file, for the sake of generated clients. Swagger UI would then
 * ask for an upload, and hide the example.
 * @param {Record<string, any>} paths
 */
function showTextBodiesAsText(paths) {
  for (const route of Object.values(paths)) {
    const content = route.post?.requestBody?.content;
    if (content?.[FILE]) {
      content["text/plain"] = { schema: { type: "string" }, example: content[FILE].example };
      delete content[FILE];
    }
  }
}

/**
 * Every error has the same body, which would otherwise be drawn ten times under each route.
 * @param {Record<string, any>} responses
 */
function shortenSharedErrors(responses) {
  for (const response of Object.values(responses)) delete response.content;
}

/** So that the examples can be run from top to bottom. @param {Map<string, string>} route */
const deletesLast = (route) => Number(route.get("method") === "delete");

const main = /** @type {HTMLElement} */ (document.getElementById("reference"));
const reply = await fetch("/openapi.json");
const spec = await reply.json();
if (reply.ok) {
  showTextBodiesAsText(spec.paths);
  shortenSharedErrors(spec.components.responses);
  /** @type {any} */ (window).SwaggerUIBundle({
    spec,
    domNode: main,
    deepLinking: true,
    tryItOutEnabled: true,
    defaultModelsExpandDepth: 0,
    /** @param {Map<string, string>} a @param {Map<string, string>} b */
    operationsSorter: (a, b) => deletesLast(a) - deletesLast(b),
  });
} else {
  main.textContent = spec.detail;
}
