import { MousePointerClick } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { isComposite } from '../../../engine/documents/levels.ts';
import type { Chart, Document, FieldPath } from '../../../engine/documents/model.ts';
import { locate, startsWith } from '../../../engine/edit/chart-path.ts';
import { getAt, isRecord } from '../../../engine/edit/edit.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { elementName } from '../places.ts';
import { ChildForm } from '../sequence/ChildForm.tsx';
import { useEditor } from '../use-editor.ts';
import { BranchForm, DivergenceForm, TransitionForm } from './guard-forms.tsx';
import { StepForm } from './StepForm.tsx';
import { UnappliedNotices } from './UnappliedNotices.tsx';
import { Remarks } from './use-binding.tsx';

/** The fields that are changed on the chart, so that no box in the panel shows their remarks. */
const DRAWN = new Set<unknown>([undefined, 'from', 'to', 'type', 'branches', 'convergeAt', 'subChart']);

interface Selected {
  path: FieldPath;
  kind: string;
  title: string;
  form: ReactNode;
}

function selectedIn(document: Document, selection: FieldPath): Selected | undefined {
  const chartPath = selection.slice(0, 2);
  const root = getAt(document, chartPath);
  if (!isRecord(root) || !('steps' in root)) return undefined;
  const { level, element } = locate(root as unknown as Chart, selection.slice(2));
  if (!element) return undefined;
  const { steps, transitions, divergences, initialStep } = level.chart;
  const path = [...chartPath, ...level.path, ...element];
  const [list, index, , branchIndex] = element;
  if (list === 'steps') {
    const step = steps[index];
    if (isComposite(document))
      return (
        step && {
          path,
          kind: `Step ${index + 1} of ${steps.length}`,
          title: step.name,
          form: <ChildForm path={path} step={step} />,
        }
      );
    const kind = step?.name === initialStep ? 'Initial step' : 'Step';
    return step && { path, kind, title: step.name, form: <StepForm path={path} step={step} /> };
  }
  if (isComposite(document)) {
    const form = (
      <p className="muted">
        Above the phase a link decides nothing: each step starts when the one before it is complete.
      </p>
    );
    return { path, kind: 'Link', title: elementName(level.chart, element) ?? '', form };
  }
  if (list === 'transitions') {
    const transition = transitions?.[index];
    if (!transition) return undefined;
    const title = `${transition.from} → ${transition.to}`;
    const form = <TransitionForm path={path} title={title} transition={transition} />;
    return { path, kind: transition.interlock ? 'Interlock' : 'Transition', title, form };
  }
  const divergence = divergences?.[index];
  if (!divergence) return undefined;
  const { name, type, from, branches } = divergence;
  const branch = branchIndex === undefined ? undefined : branches[branchIndex];
  if (!branch)
    return {
      path,
      kind: `${type} divergence`,
      title: name,
      form: <DivergenceForm path={path} divergence={divergence} />,
    };
  const title = `${from} → ${branch.to}`;
  return { path, kind: `Branch of ${name}`, title, form: <BranchForm path={path} title={title} type={type} /> };
}

function Details({ path, kind, title, form }: Selected): ReactElement {
  const isDrawn = (other: FieldPath): boolean =>
    startsWith(other, path) && other.length <= path.length + 1 && DRAWN.has(other[path.length]);
  return (
    <>
      <h2 className="inspector-title">
        <span>{kind}</span> {title}
      </h2>
      {form}
      <div className="inspector-remarks">
        <Remarks concern={isDrawn} />
      </div>
    </>
  );
}

/** The side panel, for what is selected in the chart. */
export function Inspector(): ReactElement {
  const document = useEditor((state) => state.document);
  const selection = useEditor((state) => state.selection);
  const editable = useEditor((state) => state.editable);
  const selected = selection && selectedIn(document, selection);
  return (
    // The key starts each selection at the top. Where every field is disabled, only a tab stop lets keys scroll.
    <section
      key={selected?.path.join()}
      className="inspector form"
      aria-label="Selection"
      tabIndex={editable ? undefined : 0}
    >
      <UnappliedNotices shown={selected?.path} />
      {selected ? (
        <Details {...selected} />
      ) : isComposite(document) ? (
        <EmptyState icon={MousePointerClick} title="Select a step">
          Click one, or use the arrow keys in the chart. Its template, parameters, unit and budget open here. Steps run
          one at a time, in the order of their numbers.
        </EmptyState>
      ) : (
        <EmptyState icon={MousePointerClick} title="Select a step or a transition">
          Click one, or use the arrow keys in the chart. Its action or condition opens here.
          {document.kind === 'PhaseTemplate' && ' Roles, parameters and outputs are under Declarations.'}
        </EmptyState>
      )}
    </section>
  );
}
