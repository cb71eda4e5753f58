import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { kindOf } from '../editor/library/kinds.ts';
import { Awaiting } from '../ui/Awaiting.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Page, PageHeader, Panel } from '../ui/Page.tsx';
import { approvalAddress } from './addresses.ts';
import { Decisions } from './Decisions.tsx';
import { useStandings } from './use-versions.ts';

export default function ApprovalsPage(): ReactElement {
  const { versions, error } = useStandings('/approvals');
  return (
    <Page>
      <PageHeader
        title="Approvals"
        subtitle="A version runs on real equipment only after a supervisor other than its author has approved it."
      />
      {!versions && <Awaiting error={error} />}
      {versions && (
        <Panel title="Waiting, oldest first" aside={<span className="muted small">{versions.length}</span>}>
          {versions.length === 0 ? (
            <EmptyState
              icon={ShieldCheck}
              title="Nothing waits for approval"
              action={<LinkButton href="/library">Open the library</LinkButton>}
            >
              Authors submit versions from the editor. To review or retire any other, choose its version number in the
              library.
            </EmptyState>
          ) : (
            <table className="table runs approvals">
              <thead>
                <tr>
                  <th>Document</th>
                  <th>Kind</th>
                  <th className="number">Version</th>
                  <th>Author</th>
                  <th>Submission</th>
                </tr>
              </thead>
              <tbody>
                {versions.map((each) => (
                  <tr key={approvalAddress(each)}>
                    <td>
                      <Link href={approvalAddress(each)}>{each.name}</Link>
                    </td>
                    <td>{kindOf(each.kind).one}</td>
                    <td className="number">{each.version}</td>
                    <td>{each.author}</td>
                    <td>
                      <Decisions of={each} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Panel>
      )}
    </Page>
  );
}
