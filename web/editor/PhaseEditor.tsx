import { Workflow } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactElement } from 'react';
import { admit } from '../../engine/admission/index.ts';
import { CHART_NAMES, type ChartName, type FieldPath, type PhaseSpec } from '../../engine/documents/model.ts';
import type { Problem } from '../../engine/documents/problem.ts';
import { may, type DocumentVersion } from '../../server/protocol/index.ts';
import { useIdentity } from '../api/session.ts';
import { ChartView } from '../chart/ChartView.tsx';
import { CodeEditor } from '../code/CodeEditor.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { EditorHead } from './EditorHead.tsx';
import { Inspector } from './Inspector.tsx';
import { LeaveGuard } from './LeaveGuard.tsx';
import { ProblemCount, ProblemList } from './ProblemList.tsx';
import { chartOf, CHARTS, subjectAt } from './subject.ts';
import { useWorkingCopy } from './use-working-copy.ts';

type Tab = ChartName | 'yaml';

interface PhaseEditorProps {
  stored: DocumentVersion;
  /** Shown for as long as the text does not load as a phase. */
  storedSpec: PhaseSpec;
  onAdopt: (theirs: DocumentVersion) => void;
}

/** What admission makes of the text. It may lag behind the keys, and never holds one up. */
function useReview(text: string, fallback: PhaseSpec): { spec: PhaseSpec; problems: Problem[] } {
  const reviewed = useDeferredValue(text);
  return useMemo(() => {
    const { documents, problems } = admit([{ file: '', text: reviewed }]);
    const document = documents[0]?.document;
    return { spec: document?.kind === 'PhaseTemplate' ? document.spec : fallback, problems };
  }, [reviewed, fallback]);
}

interface ChartTabProps {
  name: ChartName;
  spec: PhaseSpec;
  problems: readonly Problem[];
  selection: FieldPath | null;
  onSelect: (path: FieldPath | null) => void;
}

function ChartTab({ name, spec, problems, selection, onSelect }: ChartTabProps): ReactElement {
  const marks = useMemo(
    () =>
      problems
        .filter(({ path }) => chartOf(path) === name)
        .map((problem) => ({ ...problem, path: problem.path.slice(2) })),
    [problems, name],
  );
  const inChart = useMemo(
    () => (selection && chartOf(selection) === name ? selection.slice(2) : null),
    [selection, name],
  );
  const chart = spec[name];
  const { title, whenAbsent } = CHARTS[name];
  if (!chart) {
    return (
      <EmptyState icon={Workflow} title={`No ${title.toLowerCase()} chart`}>
        {whenAbsent} To give it a chart, add <code>{name}</code> to its document.
      </EmptyState>
    );
  }
  return (
    <ChartView
      chart={chart}
      label={`${title} chart`}
      marks={marks}
      selection={inChart}
      onSelect={(path) => onSelect(path && ['spec', name, ...path])}
    />
  );
}

export function PhaseEditor({ stored, storedSpec, onAdopt }: PhaseEditorProps): ReactElement {
  const copy = useWorkingCopy(stored);
  const { spec, problems } = useReview(copy.text, storedSpec);
  const mayEdit = may(useIdentity()?.role ?? 'viewer', 'author');
  const [tab, setTab] = useState<Tab>('actionChart');
  const [selection, setSelection] = useState<FieldPath | null>(null);
  const [jump, setJump] = useState<{ problem: Problem } | null>(null);
  const subject = selection && subjectAt(spec, selection);

  const select = (path: FieldPath | null): void => {
    setSelection(path);
    setJump(null);
  };
  const jumpTo = (problem: Problem): void => {
    const target = subjectAt(spec, problem.path);
    setSelection(target?.path ?? null);
    setTab(target ? (chartOf(target.path) ?? (tab === 'yaml' ? 'actionChart' : tab)) : 'yaml');
    setJump({ problem });
  };
  const tabs = CHART_NAMES.map((name) => ({
    id: name,
    label: (
      <>
        {CHARTS[name].title}
        {!spec[name] && <span className="editor-absent">none</span>}
        <ProblemCount problems={problems.filter(({ path }) => chartOf(path) === name)} />
      </>
    ),
  }));

  return (
    <div className="editor">
      <EditorHead name={stored.name} description={spec.description} copy={copy} problems={problems} onAdopt={onAdopt} />
      <div className="editor-body">
        <Tabs<Tab>
          label="Charts"
          tabs={[...tabs, { id: 'yaml', label: 'YAML' }]}
          value={tab}
          onChange={(chosen) => {
            setTab(chosen);
            select(null);
          }}
        >
          {tab === 'yaml' ? (
            <CodeEditor
              key={copy.text}
              label="YAML, read-only"
              language="yaml"
              initialText={copy.text}
              problems={problems}
              jump={subject ? null : jump}
            />
          ) : (
            <ChartTab key={tab} name={tab} spec={spec} problems={problems} selection={selection} onSelect={select} />
          )}
        </Tabs>
        <aside className="editor-side" aria-label="Selection and problems">
          <Inspector
            spec={spec}
            subject={subject}
            text={copy.text}
            onText={mayEdit ? copy.setText : undefined}
            problems={problems}
            jump={jump}
            onSelect={select}
          />
          <ProblemList spec={spec} problems={problems} onJump={jumpTo} />
        </aside>
      </div>
      {copy.changed && <LeaveGuard name={stored.name} onDiscard={copy.abandon} />}
    </div>
  );
}
