import type { ReactElement } from 'react';
import type { GapVerdict } from '../../engine/documents/model.ts';
import type { RuledGap } from '../../server/protocol/index.ts';
import { GapAccount } from '../operate/GapAccount.tsx';
import { showElapsed } from '../ui/show.ts';
import { VerdictBadge } from './badges.tsx';

const MEANINGS: Record<GapVerdict, string> = {
  Fail: 'A step could not survive the interruption.',
  Hold: 'A person decides whether to go on, and signs the Restart.',
  Extend: 'The lost time is made up, so the dwell is served in full.',
  Count: 'The lost time counts as dwell.',
};

/** From when to when, the verdict, and what it did to each step's dwell. */
export function GapFacts({ gap }: { gap: RuledGap }): ReactElement {
  return (
    <>
      <p>
        <GapAccount gap={gap} /> The {gap.phase === gap.batch ? 'batch' : 'phase'} was {gap.state}.
      </p>
      <p>
        <VerdictBadge verdict={gap.verdict} /> {MEANINGS[gap.verdict]}
      </p>
      {gap.dwells.length > 0 && (
        <table className="table dwells">
          <thead>
            <tr>
              <th>Step</th>
              <th>Its verdict</th>
              <th className="number">Dwell before</th>
              <th className="number">Dwell after</th>
            </tr>
          </thead>
          <tbody>
            {gap.dwells.map(({ step, verdict, beforeSeconds, afterSeconds }) => (
              <tr key={step}>
                <td>
                  <code>{step}</code>
                </td>
                <td>{verdict}</td>
                <td className="number">{showElapsed(beforeSeconds)}</td>
                <td className="number">{showElapsed(afterSeconds)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
