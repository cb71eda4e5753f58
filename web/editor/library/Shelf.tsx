import { ChevronDown, ChevronRight, Copy, Download, PackageOpen, Pencil, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import { isComposite } from '../../../engine/documents/levels.ts';
import type { DocumentKind } from '../../../engine/documents/model.ts';
import { nounOf } from '../../../engine/edit/kinds.ts';
import type { Use } from '../../../engine/edit/used-by.ts';
import type { DocumentVersion, RunSummary } from '../../../server/protocol/index.ts';
import { useIdentity } from '../../api/session.ts';
import { historyAddress } from '../../change/addresses.ts';
import { StatusBadge } from '../../change/StatusBadge.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Time } from '../../ui/Time.tsx';
import type { Entry } from './entries.ts';
import { ExportMenu } from './ExportMenu.tsx';
import { download } from './files.ts';
import { counted, documentPath, KINDS, kindOf } from './kinds.ts';

interface Context {
  usesOf: (kind: DocumentKind, name: string) => Use[];
  /** The phases and batches that hold a unit now. */
  running: RunSummary[];
  onExportWhole: (version: DocumentVersion) => void;
  /** Null for those who may not author. */
  onDuplicate: ((original: DocumentVersion) => void) | null;
}

function UsedBy({ kind, uses, runs }: { kind: DocumentKind; uses: Use[]; runs: RunSummary[] }): ReactElement {
  const linksOf = (how: Use['how']) =>
    uses.filter((use) => use.how === how).map((use) => ({ href: `/edit${documentPath(use)}`, text: use.name }));
  const groups = [
    {
      title: 'In the plant now',
      links: runs.map(({ id, kind: hosted, template, unit, state }) => ({
        href: `/${hosted === 'batch' ? 'batches' : 'phases'}/${id}`,
        text: `${template} on ${unit} (${state})`,
      })),
    },
    { title: 'Named by a step of', links: linksOf('runs') },
    { title: 'Scenarios', links: linksOf('tests') },
    { title: kind === 'Unit' ? 'Phases whose roles it has' : 'Units that have its roles', links: linksOf('fits') },
    { title: 'Units that reach into it', links: linksOf('reaches') },
  ];
  return (
    <dl className="library-uses">
      {groups
        .filter(({ links }) => links.length > 0)
        .map(({ title, links }) => (
          <div key={title}>
            <dt className="muted">{title}</dt>
            <dd>
              {links.map(({ href, text }) => (
                <Link key={href} href={href}>
                  {text}
                </Link>
              ))}
            </dd>
          </div>
        ))}
    </dl>
  );
}

function Row({ entry, usesOf, running, onExportWhole, onDuplicate }: Context & { entry: Entry }): ReactElement {
  const { kind, name, latest, drafts } = entry;
  const user = useIdentity()?.user;
  const [expanded, setExpanded] = useState(false);
  const uses = usesOf(kind, name);
  const runs = running.filter((run) =>
    kind === 'Unit'
      ? run.unit === name
      : kind === (run.kind === 'batch' ? 'Recipe' : 'PhaseTemplate') && run.template === name,
  );
  const counts: [number, string][] = [
    [runs.length, 'run'],
    ...KINDS.map((each): [number, string] => [uses.filter((use) => use.kind === each).length, nounOf(each)]),
  ];
  const summary = counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : [])).join(', ');
  const opens = latest !== null || drafts.some(({ author }) => author === user);
  return (
    <>
      <tr>
        <th scope="row">
          <div className="library-name">
            {opens ? <Link href={`/edit${documentPath(entry)}`}>{name}</Link> : <span>{name}</span>}
            {drafts.map(({ author }) => (
              <Badge key={author} icon={author === user ? Pencil : Users}>
                {author === user ? 'Your draft' : `Draft by ${author}`}
              </Badge>
            ))}
          </div>
          {latest?.description && <p className="muted">{latest.description}</p>}
        </th>
        <td>
          {summary && (
            <Button
              variant="quiet"
              size="small"
              className="library-used"
              icon={expanded ? ChevronDown : ChevronRight}
              aria-expanded={expanded}
              onClick={() => setExpanded(!expanded)}
            >
              <span className="visually-hidden">{name} is used by </span>
              {summary}
            </Button>
          )}
        </td>
        <td>
          {latest ? (
            <div className="row">
              <Link
                href={historyAddress(entry)}
                className="library-version"
                title="History"
                aria-label={`Version ${latest.version}: history`}
              >
                {latest.version}
              </Link>
              <StatusBadge of={latest} />
            </div>
          ) : (
            <span className="muted">None yet</span>
          )}
        </td>
        <td className="muted">
          {latest && (
            <>
              {latest.author}, <Time at={latest.createdAt} />
            </>
          )}
        </td>
        <td className="library-actions">
          {latest && <ExportMenu document={latest.document} text={() => latest.text} size="small" />}
          {latest && isComposite(latest.document) && (
            <Button
              variant="quiet"
              size="small"
              icon={PackageOpen}
              aria-label={`Export ${name} with all it needs`}
              title="Export with its templates and the units that they name"
              onClick={() => onExportWhole(latest)}
            />
          )}
          {latest && onDuplicate && (
            <Button
              variant="quiet"
              size="small"
              icon={Copy}
              aria-label={`Duplicate ${name}`}
              title="Duplicate"
              onClick={() => onDuplicate(latest)}
            />
          )}
          {latest && (
            <Button
              variant="quiet"
              size="small"
              icon={Download}
              aria-label={`Export ${name}`}
              title="Export as YAML"
              onClick={() => download(name, latest.text)}
            />
          )}
        </td>
      </tr>
      {expanded && summary && (
        <tr className="library-detail">
          <td colSpan={5}>
            <UsedBy kind={kind} uses={uses} runs={runs} />
          </td>
        </tr>
      )}
    </>
  );
}

export function Shelf({
  kind,
  entries,
  ...context
}: Context & { kind: DocumentKind; entries: Entry[] }): ReactElement | null {
  if (entries.length === 0) return null;
  return (
    <Panel title={kindOf(kind).many} aside={<span className="muted small">{entries.length}</span>}>
      <table className="table library-table">
        <thead>
          <tr>
            <th>Name</th>
            <th>{kind === 'Scenario' ? <span className="visually-hidden">Used by</span> : 'Used by'}</th>
            <th>Version</th>
            <th>Saved</th>
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <Row key={entry.name} entry={entry} {...context} />
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
