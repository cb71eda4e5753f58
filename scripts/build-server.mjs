// Bundles the server and its threads. Node takes over twice as long to start the same code from its many small files,
// and a restart after a power cut waits for that. With --watch it goes on as the sources change.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, watch } from 'rolldown';

const root = join(import.meta.dirname, '..');
const dir = join(root, 'dist/server');
/** `#built/NAME` finds these. */
const threads = readdirSync(join(root, 'server'), { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('worker.ts'),
);

const options = {
  cwd: root,
  input: Object.fromEntries(['cli/main.ts', ...threads].map((file) => [file.slice(0, -3), `./server/${file}`])),
  platform: 'node',
  // These read files of their own, or are reached by `require` too and must be one copy.
  external: /^(better-sqlite3|fontkit|mqtt|node-opcua[\w-]*|pdfkit|piscina)($|\/)/,
  output: { dir, chunkFileNames: 'chunks/[name]-[hash].js' },
};

/** A server that starts meanwhile must find every file whole, and the chunks before the entry that imports them. */
function install(output) {
  for (const { fileName, code } of output.toSorted((a, b) => a.isEntry - b.isEntry)) {
    const file = join(dir, fileName);
    if (existsSync(file) && readFileSync(file, 'utf8') === code) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
    renameSync(`${file}.${process.pid}`, file);
  }
}

if (process.argv.includes('--watch')) {
  watch(options).on('event', (event) => event.code === 'ERROR' && console.error(event.error.message));
} else {
  install((await build({ ...options, write: false })).output);
}
