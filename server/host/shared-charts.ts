import type { Plan } from '../../engine/phase/index.ts';

/** By all that it says but its equipment, a plan that is in memory. */
const models = new Map<string, WeakRef<Plan>>();
const collected = new FinalizationRegistry<string>((key) => {
  if (!models.get(key)?.deref()) models.delete(key);
});

/**
 * One template's plans for many units differ only in their equipment. With one copy of the charts and the program
 * between them, a scan of them all stays in the processor's cache.
 */
export function sharingCharts(plan: Plan): Plan {
  const key = JSON.stringify({ ...plan, equipment: null });
  const model = models.get(key)?.deref();
  if (model) return { ...model, equipment: plan.equipment };
  models.set(key, new WeakRef(plan));
  collected.register(plan, key);
  return plan;
}
