// The page's end of the worker, and the queue in which its users take turns.

import { tell } from "./notice.js";

/** @import { Engine } from "./worker.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.addEventListener("error", () => tell(new Error("the map room could not load; reload the page")));

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template {keyof Engine} Method
 * @param {Method} method
 * @param {Parameters<Engine[Method]>} args
 * @returns {Promise<Awaited<ReturnType<Engine[Method]>>>}
 */
export function ask(method, ...args) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ method, args }, [port2]);
  return new Promise((resolve, reject) => {
    /** @param {MessageEvent<{ value: Awaited<ReturnType<Engine[Method]>>, error?: string }>} event */
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.error === undefined) resolve(data.value);
      else reject(new Error(data.error));
    };
  });
}

/**
 * Runs a task when those before it have ended, and shows its failure.
 * @param {() => Promise<unknown>} task
 */
export function inTurn(task) {
  queue = queue.then(task).catch(tell);
}

/**
 * Gives a function that queues the task, unless it is waiting already. So slow work falls no
 * further behind, however fast somebody types.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    inTurn(() => {
      isWaiting = false;
      return task();
    });
  };
}
