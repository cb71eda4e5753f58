// The demo server, restarted when its build changes, behind Vite's hot reload for the pages.
import { concurrently } from 'concurrently';

const { result } = concurrently(
  [
    { name: 'build', command: 'node scripts/build-server.mjs --watch' },
    { name: 'server', command: 'node --watch --watch-preserve-output dist/server/cli/main.js serve --demo' },
    { name: 'pages', command: 'vite --config web/vite.config.ts --clearScreen false' },
  ],
  { killOthersOn: ['failure'] },
);
await result.catch(() => (process.exitCode = 1));
