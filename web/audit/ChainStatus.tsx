import { RefreshCw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ChainState } from '../../server/protocol/index.ts';
import { useResource } from '../api/use-resource.ts';
import { Button } from '../ui/Button.tsx';
import { Causes, ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Time } from '../ui/Time.tsx';

const MOST_FAULTS = 10;

function Check({ onAgain }: { onAgain: () => void }): ReactElement {
  const { value, error } = useResource<ChainState>('/audit/chains');
  if (error) return <ErrorNotice error={error} title="The hash chains could not be checked" />;
  if (!value) return <Notice title="Checking the hash chains…">Every entry and every signature is being read.</Notice>;
  const { checkedAt, faults, runs, journalEntries, siteEntries, head } = value;
  const again = (
    <Button size="small" icon={RefreshCw} onClick={onAgain}>
      Check again
    </Button>
  );
  if (faults.length > 0) {
    return (
      <Notice tone="danger" title="The record has been altered" action={again}>
        <Causes causes={faults.slice(0, MOST_FAULTS)} />
        {faults.length > MOST_FAULTS && `There are ${faults.length} faults in all, which phaseline verify lists.`}
      </Notice>
    );
  }
  return (
    <Notice title="The hash chains are intact" action={again}>
      <p>
        Checked at <Time at={checkedAt} />. Runs: {runs}. Journal entries: {journalEntries}. Site entries: {siteEntries}
        .
      </p>
      <p>
        Keep this anchor elsewhere, to show later that nothing was rewritten:{' '}
        <code className="audit-anchor">{head}</code>
      </p>
    </Notice>
  );
}

/** A new check starts from nothing, so that the last verdict is never taken for its own. */
export function ChainStatus(): ReactElement {
  const [checks, setChecks] = useState(0);
  return <Check key={checks} onAgain={() => setChecks(checks + 1)} />;
}
