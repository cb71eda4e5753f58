import { hash } from 'node:crypto';
import { verifyChains } from '../../records/verify.ts';
import type { Disk } from '../disk.ts';
import type { Findings } from '../findings.ts';
import type { RunRecord } from './ledger.ts';

interface Link {
  seq: number;
  entry: string;
  hash: string;
}

/** By the formula in the manual. */
function isWhole(chain: string, links: Link[]): boolean {
  return links.every(
    (link, index) =>
      link.hash === hash('sha256', [links[index - 1]?.hash ?? '', chain, index + 1, link.entry].join('\n')),
  );
}

/** Every chain is worked out afresh, still holds all that was ever durable, and passes the product's own verifier too. */
export async function checkChains(disk: Disk, runs: RunRecord[], findings: Findings): Promise<void> {
  const site = disk.rows<Link>('select seq, entry, hash from siteChain order by seq');
  findings.expect('chain-broken', isWhole('site', site), () => 'The site chain does not verify');
  for (const { id, lot, journal } of runs) {
    const links = disk.rows<Link>('select seq, entry, hash from journal where runId = ? order by seq', id);
    findings.expect('chain-broken', isWhole(id, links), () => `The journal of ${lot} does not verify`);
    const kept = links.length === journal.length && journal.every((entry, index) => entry.hash === links[index]?.hash);
    findings.expect('chain-broken', kept, () => `The journal of ${lot} was changed after it was stored`);
    const pinned = site.some(({ entry }) => entry.includes(`"${links.at(-1)?.hash}"`));
    findings.expect('chain-broken', pinned, () => `The final head of ${lot} is not in the site chain`);
  }
  const { faults } = await verifyChains(disk.db);
  findings.expect('chain-broken', faults.length === 0, () => faults.join('. '));
}
