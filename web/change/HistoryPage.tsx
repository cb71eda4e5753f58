import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'wouter';
import { may, statusAllows, type VersionStanding } from '../../server/protocol/index.ts';
import { useIdentity } from '../api/session.ts';
import { documentPath, kindNamed, kindOf, type DocumentKey } from '../editor/library/kinds.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { Badge } from '../ui/Badge.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { NotFound } from '../ui/NotFound.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { Time } from '../ui/Time.tsx';
import { approvalAddress, historyAddress } from './addresses.ts';
import { DecisionButton } from './DecisionButton.tsx';
import { Decisions } from './Decisions.tsx';
import { Difference } from './Difference.tsx';
import { RestoreButton } from './RestoreButton.tsx';
import { needsApproval, StatusBadge } from './StatusBadge.tsx';
import { SubmitButton } from './SubmitButton.tsx';
import { useVersions } from './use-versions.ts';

/** Two approvals of one text may still run different things. */
function PinDifference({ from, to }: Record<'from' | 'to', VersionStanding>): ReactElement | null {
  const earlier = new Map(from.pins.map((pin) => [documentPath(pin), pin.version]));
  const moved = to.pins.flatMap((pin) => {
    const was = earlier.get(documentPath(pin)) ?? pin.version;
    return was === pin.version ? [] : { pin, was };
  });
  if (moved.length === 0) return null;
  return (
    <Notice title="Their approvals pin different versions of these templates">
      <ul>
        {moved.map(({ pin, was }) => (
          <li key={documentPath(pin)}>
            <Link href={historyAddress(pin, { from: was, to: pin.version })}>
              {pin.name}, from version {was} to version {pin.version}
            </Link>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function Actions({ of, latest, reload }: { of: VersionStanding; latest: boolean; reload: () => void }): ReactElement {
  const role = useIdentity()?.role ?? 'viewer';
  const decides = may(role, 'approve');
  return (
    <div className="row version-actions">
      {of.pins.length > 0 && (
        <LinkButton size="small" href={approvalAddress(of)}>
          Pinned templates
        </LinkButton>
      )}
      {latest ? (
        <SubmitButton of={of} size="small" onSubmitted={reload} />
      ) : (
        may(role, 'author') && <RestoreButton of={of} />
      )}
      {decides && needsApproval(of.kind) && statusAllows(of.status, 'approve') && (
        <LinkButton size="small" href={approvalAddress(of)}>
          Review
        </LinkButton>
      )}
      {decides && <DecisionButton of={of} action="retire" size="small" onClosed={reload} />}
    </div>
  );
}

function Versions({ versions, reload }: { versions: VersionStanding[]; reload: () => void }): ReactElement {
  const [query, setQuery] = useSearchParams();
  const asked = (end: string) => versions.find(({ version }) => String(version) === query.get(end));
  const to = asked('to') ?? versions[0];
  const from = asked('from') ?? versions.find(({ version }) => to && version < to.version);
  const ends = { from, to };
  const choose = (end: 'from' | 'to', chosen: VersionStanding): void => {
    const numbers = Object.entries({ ...ends, [end]: chosen }).flatMap(([key, of]) =>
      of ? [[key, `${of.version}`]] : [],
    );
    setQuery(new URLSearchParams(numbers), { replace: true });
  };
  return (
    <>
      <Panel title="Versions" aside={<span className="muted small">{versions.length}</span>}>
        <div className="version-scroll">
          <table className="table version-table">
            <thead>
              <tr>
                <th>From</th>
                <th>To</th>
                <th>Version</th>
                <th>Saved</th>
                <th>Decisions</th>
                <th>
                  <span className="visually-hidden">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {versions.map((each, index) => (
                <tr key={each.version}>
                  {(['from', 'to'] as const).map((end) => (
                    <td key={end}>
                      <input
                        type="radio"
                        name={end}
                        aria-label={`Compare ${end} version ${each.version}`}
                        checked={ends[end] === each}
                        onChange={() => choose(end, each)}
                      />
                    </td>
                  ))}
                  <th scope="row">
                    <strong>{each.version}</strong> <StatusBadge of={each} />
                  </th>
                  <td className="muted">
                    {each.author}, <Time at={each.createdAt} />
                  </td>
                  <td>
                    <Decisions of={each} />
                  </td>
                  <td>
                    <Actions of={each} latest={index === 0} reload={reload} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Panel>
      {from && to && <PinDifference from={from} to={to} />}
      {to && <Difference of={to} from={from?.version ?? null} />}
    </>
  );
}

function History({ of }: { of: DocumentKey }): ReactElement {
  const { versions, error, reload } = useVersions(of);
  return (
    <Page>
      <PageHeader
        title={`History of ${of.name}`}
        badges={<Badge>{kindOf(of.kind).one}</Badge>}
        subtitle="A version never changes. Choose any two to see how they differ."
        actions={
          <LinkButton href={`/edit${documentPath(of)}`} icon={Pencil}>
            Open in the editor
          </LinkButton>
        }
      />
      {versions ? <Versions versions={versions} reload={reload} /> : <Awaiting error={error} />}
    </Page>
  );
}

export default function HistoryPage({ kind: written, name }: { kind: string; name: string }): ReactElement {
  const kind = kindNamed(written);
  return kind ? <History of={{ kind, name }} /> : <NotFound />;
}
