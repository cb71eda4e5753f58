import { useEffect, useState, type ReactElement } from 'react';
import type { PhaseTemplate, Recipe } from '../../../engine/documents/model.ts';
import { edgeNotice } from '../../../engine/phase/edge.ts';
import type { Plan } from '../../../engine/phase/plan.ts';
import type { DocumentVersion } from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { useResource } from '../../api/use-resource.ts';
import { Notice } from '../../ui/Notice.tsx';

interface EdgeNoticesProps {
  started: PhaseTemplate | Recipe;
  unit: string | null;
}

/** None where it does not fit, which the form says by itself. */
async function plansOf({ started, unit: name }: EdgeNoticesProps, library: DocumentVersion[]): Promise<Plan[]> {
  const { planBatch, planPhase } = await import('../../../engine/admission/index.ts');
  const documents = library.map(({ document }) => document);
  if (started.kind !== 'PhaseTemplate') {
    const batch = planBatch(started, documents, { unit: name });
    return batch.ok ? batch.value.phases : [];
  }
  const units = documents.filter((document) => document.kind === 'Unit');
  const unit = units.find(({ metadata }) => metadata.name === name);
  const phase = unit && planPhase(started, { unit, units });
  return phase?.ok ? [phase.value] : [];
}

/** Before the start, each phase whose holding chart an edge runtime will not take. The run's page says so again. */
export function EdgeNotices({ started, unit }: EdgeNoticesProps): ReactElement[] {
  const { value: library } = useResource('/documents?content=true', 0, getAll<DocumentVersion>);
  const [planned, setPlanned] = useState<EdgeNoticesProps & { plans: Plan[] }>();
  useEffect(() => {
    if (!library) return;
    plansOf({ started, unit }, library).then(
      (plans) => setPlanned({ started, unit, plans }),
      () => setPlanned(undefined),
    );
  }, [started, unit, library]);
  const plans = planned?.started === started && planned.unit === unit ? planned.plans : [];
  const notices = new Map(
    plans.flatMap((plan) => {
      const notice = plan.equipment?.real === 'edge' && edgeNotice(plan);
      return notice ? [[`${plan.template} on ${plan.equipment?.units[0]}`, notice] as const] : [];
    }),
  );
  return [...notices].map(([title, notice]) => (
    <Notice key={title} tone="warning" title={title}>
      {notice}
    </Notice>
  ));
}
