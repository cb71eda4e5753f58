import { History } from 'lucide-react';
import { useReducer, useState, type ReactElement } from 'react';
import { statusAllows, type ApprovalProposal, type Pin } from '../../server/protocol/index.ts';
import { useIdentity } from '../api/session.ts';
import { useResource } from '../api/use-resource.ts';
import { documentPath, kindNamed, kindOf } from '../editor/library/kinds.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { Causes, Notice } from '../ui/Notice.tsx';
import { Page, PageHeader } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { historyAddress, versionPath } from './addresses.ts';
import { CoveredDocuments } from './CoveredDocuments.tsx';
import { DecisionButton } from './DecisionButton.tsx';
import { Decisions } from './Decisions.tsx';
import { Difference } from './Difference.tsx';
import { StatusBadge } from './StatusBadge.tsx';

function Proposal({ proposal, reload }: { proposal: ApprovalProposal; reload: () => void }): ReactElement {
  const { kind, name, version, author, createdAt, status, templates, bars, authors } = proposal;
  const user = useIdentity()?.user ?? '';
  const [chosen, choose] = useState<string>();
  const shown = templates.find((template) => documentPath(template) === chosen) ?? proposal;
  const ownWork = authors.includes(user) ? 'You wrote some of this, so another supervisor must approve it.' : undefined;
  const pins = templates.map((each): Pin => ({ kind: each.kind, name: each.name, version: each.version }));
  return (
    <>
      <PageHeader
        title={`${name}, version ${version}`}
        badges={
          <>
            <Badge>{kindOf(kind).one}</Badge>
            <StatusBadge of={proposal} />
          </>
        }
        subtitle={
          <>
            Saved by {author} · <Time at={createdAt} withDate />
          </>
        }
        actions={
          <>
            <LinkButton href={historyAddress(proposal)} variant="quiet" icon={History}>
              History
            </LinkButton>
            <DecisionButton
              of={proposal}
              action={statusAllows(status, 'reject') ? 'reject' : 'retire'}
              onClosed={reload}
            />
            <DecisionButton
              of={proposal}
              action="approve"
              pins={pins}
              obstacle={bars[0] ?? ownWork}
              onClosed={reload}
            />
          </>
        }
      />
      {proposal.decisions.length > 0 && <Decisions of={proposal} />}
      {bars.length > 0 && (
        <Notice tone="warning" title="This version cannot be approved">
          <Causes causes={bars} />
        </Notice>
      )}
      {templates.length > 0 && (
        <CoveredDocuments recipe={proposal} shown={shown} onShow={(of) => choose(documentPath(of))} />
      )}
      <Difference
        of={shown}
        from={shown.baseline}
        aside={
          <span className="muted small">
            Saved by {shown.author} ·{' '}
            {shown.baseline === null ? 'No earlier version is approved' : 'Compared with what was last approved'}
          </span>
        }
      />
    </>
  );
}

/** Fetched again only after a decision, so that what is signed is what was looked at. */
function Approval({ of }: { of: Pin }): ReactElement {
  const [reloads, reload] = useReducer((count: number) => count + 1, 0);
  const { value, error } = useResource<ApprovalProposal>(`${versionPath(of)}/approval`, reloads);
  return <Page>{value ? <Proposal proposal={value} reload={reload} /> : <Awaiting error={error} />}</Page>;
}

export default function ApprovalPage(asked: Record<'kind' | 'name' | 'version', string>): ReactElement {
  const kind = kindNamed(asked.kind);
  return kind ? <Approval of={{ kind, name: asked.name, version: Number(asked.version) }} /> : <NotFound />;
}
