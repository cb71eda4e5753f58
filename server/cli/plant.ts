import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { admit, planUnit } from '../../engine/admission/index.ts';
import type { Unit } from '../../engine/documents/model.ts';
import { LIMITS } from '../../engine/limits.ts';
import { systemClock } from '../clock.ts';
import { EXAMPLES, isLoopback } from '../demo.ts';
import { readSecret } from '../plant/opcua/secrets.ts';
import type { Endpoint } from '../plant/served/endpoint.ts';
import { ServedPlant } from '../plant/served/served-plant.ts';
import { twinsOf } from '../plant/served/twins.ts';
import { readFiles } from './read-files.ts';
import { printable, printProblems } from './render-problem.ts';
import { stopAsked } from './stop-signal.ts';

export interface PlantFlags {
  host: string;
  port: string;
  speed: string;
  data?: string;
  user?: string;
  writeUnits?: string;
  edge?: string;
}

const SECRET = 'plant';

function check({ host, port, speed, user, writeUnits, edge }: PlantFlags): void {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error(`--port is from 0 to 65535, not ${port}`);
  if (!(Number(speed) > 0 && Number(speed) <= LIMITS.plantSpeed))
    throw new Error(`--speed is above 0 and at most ${LIMITS.plantSpeed}, not ${speed}`);
  if (edge !== undefined && writeUnits === undefined) throw new Error('--edge goes with --write-units');
  if (user === undefined && !isLoopback(host))
    throw new Error(`On ${host} other machines can reach the plant, so it needs --user`);
}

async function simulatedUnits(paths: string[]): Promise<Unit[]> {
  const files = await readFiles(paths);
  const { problems, documents } = admit(files);
  const errors = problems.filter(({ severity }) => severity === 'error');
  printProblems(errors, files);
  if (errors.length > 0) throw new Error('The plant was not started, as its documents have errors');
  const units = documents.flatMap(({ document }) =>
    document?.kind === 'Unit' && document.spec.simulation ? [document] : [],
  );
  if (units.length === 0) throw new Error(`There is no Unit with a simulation in ${paths.join(', ')}`);
  return units;
}

async function serveUnits(units: Unit[], folder: string, flags: PlantFlags): Promise<void> {
  const { host, data, user, writeUnits, edge } = flags;
  const stopping = stopAsked();
  const account = user === undefined ? undefined : { user, password: await readSecret(folder, SECRET) };
  const { openEndpoint } = await import('../plant/served/endpoint.ts');
  const served = new ServedPlant(units.map(planUnit), {
    clock: systemClock,
    speed: Number(flags.speed),
    stateFile: data === undefined ? undefined : join(data, 'plant.json'),
    print: (line) => console.log(printable(line)),
  });
  let endpoint: Endpoint | undefined;
  try {
    const pkiFolder = join(folder, 'pki');
    endpoint = await openEndpoint(served.units, { host, port: Number(flags.port), pkiFolder, account });
    if (writeUnits !== undefined) {
      const access = account ? { user, passwordSecret: SECRET } : { security: 'None' as const };
      const behind = edge === undefined ? undefined : { name: edge };
      await writeFile(writeUnits, twinsOf(units, { endpoint: endpoint.url, ...access, edge: behind }));
    }
    console.log(`The plant serves ${served.units.map(({ name }) => name).join(', ')} at ${endpoint.url}`);
    await stopping;
  } finally {
    served.stop();
    await endpoint?.close();
  }
}

/** `phaseline plant`. Standard output gets the address, and then a line for everything that a client does. */
export async function plant(paths: string[], flags: PlantFlags): Promise<number> {
  check(flags);
  const units = await simulatedUnits(paths.length > 0 ? paths : [EXAMPLES]);
  const folder = flags.data ?? (await mkdtemp(join(tmpdir(), 'phaseline-plant-')));
  await mkdir(folder, { recursive: true });
  try {
    await serveUnits(units, folder, flags);
  } finally {
    if (flags.data === undefined) await rm(folder, { recursive: true, force: true });
  }
  return 0;
}
