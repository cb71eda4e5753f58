import { FlaskConical } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { useEditor } from '../use-editor.ts';
import { ByHand } from './ByHand.tsx';
import { Scenarios } from './Scenarios.tsx';
import { useErrors, useSimulator, type Part } from './use-simulator.ts';
import '../../operate/phase/phase.css';
import './simulate.css';

const PARTS: { id: Part; label: string }[] = [
  { id: 'by-hand', label: 'By hand' },
  { id: 'scenarios', label: 'Scenarios' },
];

function DraftErrors(): ReactElement | null {
  const jumpTo = useEditor((state) => state.jumpTo);
  const errors = useErrors();
  const [first] = errors;
  if (!first) return null;
  return (
    <Notice
      tone="warning"
      title={`The draft has ${errors.length === 1 ? 'an error' : `${errors.length} errors`}, so it cannot be simulated`}
      action={
        <Button size="small" onClick={() => jumpTo(first)}>
          Go to the first error
        </Button>
      }
    >
      {first.message}
    </Notice>
  );
}

export function SimulateView(): ReactElement {
  const { part: parts, session, suite } = useSimulator();
  const part = useStore(parts);
  // A run that began without the stored units would have no model to move its tags.
  const awaitsLibrary = useEditor((state) => state.awaitsLibrary);
  // Long work may never end by itself, and must not go on where nobody can stop it.
  useEffect(
    () => () => {
      session.getState().busy?.stop();
      suite.getState().stop?.();
    },
    [session, suite],
  );
  const stamp = (
    <p className="simulate-stamp">
      <FlaskConical aria-hidden />
      <strong>Simulation</strong> in this page, in virtual time. Nothing reaches the plant.
    </p>
  );
  return (
    <div className="simulate">
      <Tabs label="Ways to simulate" tabs={PARTS} value={part} onChange={(id) => parts.setState(id)} aside={stamp}>
        <DraftErrors />
        {!awaitsLibrary && (part === 'by-hand' ? <ByHand /> : <Scenarios />)}
      </Tabs>
    </div>
  );
}
