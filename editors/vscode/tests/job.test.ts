import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Job } from "../src/job";

test("a job never overlaps itself, runs again if asked meanwhile, and survives a failure", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const pass = async (ms: number) => {
    await setImmediate();
    context.mock.timers.tick(ms);
  };
  const runs: { fail: (error: Error) => void }[] = [];
  const errors: unknown[] = [];
  const work = () => new Promise<void>((_, fail) => runs.push({ fail }));
  const job = new Job(100, work, (error) => errors.push(error));

  job.schedule();
  await pass(60);
  job.schedule();
  await pass(40);
  assert.equal(runs.length, 1);

  job.schedule();
  job.schedule();
  await pass(1000);
  assert.equal(runs.length, 1);

  runs[0]?.fail(new Error("first"));
  await pass(100);
  assert.equal(runs.length, 2);
  assert.equal(errors.length, 1);

  runs[1]?.fail(new Error("second"));
  await pass(1000);
  assert.equal(runs.length, 2);

  job.schedule();
  job.dispose();
  await pass(1000);
  assert.equal(runs.length, 2);
});
