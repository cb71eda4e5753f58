import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { generateJobModel } from './job-model.mjs';

it('regenerating the job model from the NodeSets changes nothing', async () => {
  const files = await generateJobModel();
  expect(files).toHaveLength(3);
  for (const { url, text } of files) expect(readFileSync(url, 'utf8')).toBe(text);
});
