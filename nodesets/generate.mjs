import { writeFileSync } from 'node:fs';
import { generateJobModel } from './job-model.mjs';

for (const { url, text } of await generateJobModel()) writeFileSync(url, text);
