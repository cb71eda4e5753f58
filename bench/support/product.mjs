/** Gives the exports of sources.ts. Node cannot load TypeScript, and the server's own bundle exports nothing. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

// Inside the package, where `#built/` finds the server's threads, and as deep as e2e/support, whose paths then hold.
const file = join(import.meta.dirname, '../../dist/bench/product.js');

await build({
  input: join(import.meta.dirname, 'sources.ts'),
  platform: 'node',
  external: (id, _importer, resolved) => !resolved && (/^[@\w]/.test(id) || id.endsWith('.mjs')),
  makeAbsoluteExternalsRelative: false,
  output: { file, codeSplitting: false },
});

export default await import(pathToFileURL(file).href);
