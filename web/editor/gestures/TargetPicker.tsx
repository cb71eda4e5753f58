import { useMemo, type ReactElement } from 'react';
import { linkTargets, type LinkKind } from '../../../engine/edit/structure/index.ts';
import { Picker } from '../Picker.tsx';
import type { Situation } from './command.ts';

const TITLES: Record<LinkKind, string> = {
  transition: 'Connect to',
  interlock: 'Add interlock to',
  retarget: 'Redirect to',
};

interface TargetPickerProps {
  kind: LinkKind;
  situation: Situation;
  onPick: (step: string) => void;
  onClose: () => void;
}

export function TargetPicker({ kind, situation, onPick, onClose }: TargetPickerProps): ReactElement {
  const steps = useMemo(() => {
    const names = new Set(linkTargets(situation.document, situation.at, kind));
    return situation.level.chart.steps.filter(({ name }) => names.delete(name));
  }, [situation, kind]);
  return (
    <Picker
      title={TITLES[kind]}
      description="These are the steps that it may lead to."
      noun="step"
      whenNone="No such step can be linked from here."
      items={steps}
      onPick={({ name }) => onPick(name)}
      onClose={onClose}
    />
  );
}
