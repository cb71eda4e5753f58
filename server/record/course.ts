/** What a batch did, read from its journal alone: the run's state is not under the hash chain, and a Reset empties it. */
import type { BatchEntry, BatchPlan, PlanElement } from '../../engine/batch/index.ts';
import type { OutputSpec, Scalar } from '../../engine/documents/model.ts';
import { unitOfAnswer } from '../../engine/phase/answers.ts';
import { hasEnded } from '../../engine/phase/states.ts';
import type {
  BatchCourse,
  Moment,
  RecordedElement,
  RecordedParameter,
  RecordedPrompt,
  RecordedValue,
} from '../protocol/index.ts';

type Entry<Type extends BatchEntry['type']> = Extract<BatchEntry, { type: Type }>;

function momentOf({ seq, at, path = '' }: BatchEntry): Moment {
  return { seq, at, path };
}

function valuesOf({ at, path = '' }: BatchEntry, values: Record<string, Scalar>, specs: OutputSpec[]): RecordedValue[] {
  const units = new Map(specs.map(({ name, type, unit }) => [name, type === 'TIME' ? 's' : unit]));
  return Object.entries(values).map(([name, value]) => ({ path, at, name, value, unit: units.get(name) }));
}

export class CourseReader {
  readonly course: BatchCourse = { parameters: [], outputs: [], elements: [], timeline: [], prompts: [], results: [] };
  readonly #plan: BatchPlan;
  readonly #planned: Map<string, PlanElement>;
  readonly #open = new Map<string, RecordedElement>();
  /** By path, those of the element's latest start. */
  readonly #parameters = new Map<string, RecordedParameter[]>();
  readonly #prompts = new Map<number, RecordedPrompt>();

  constructor(plan: BatchPlan) {
    this.#plan = plan;
    this.#planned = new Map(plan.elements.map((element) => [element.path, element]));
  }

  read(entry: BatchEntry): void {
    switch (entry.type) {
      case 'outputs':
        return this.#outputs(entry);
      case 'prompt':
        return this.#prompt(entry);
      case 'answer':
      case 'countersign':
        return this.#answer(entry);
      case 'result':
      case 'result-kept':
        return this.#result(entry);
      case 'alarm':
      case 'alarm-cleared':
        return;
      default:
        if (entry.type === 'write' && entry.failure === undefined && !entry.edge) return;
        if (entry.type === 'created') this.#given(entry);
        if (entry.type === 'element') this.#element(entry);
        if (entry.type === 'state' && entry.path === undefined) this.#batchState(entry);
        this.course.timeline.push({
          ...momentOf(entry),
          type: entry.type,
          text: entry.text,
          ...('signature' in entry && { signature: entry.signature }),
          ...('edge' in entry && { edge: entry.edge }),
        });
    }
  }

  #given(entry: Entry<'created' | 'element'>): void {
    const { path = '', parameters = {} } = entry;
    const given = valuesOf(entry, parameters, this.#planned.get(path)?.parameters ?? []);
    this.#parameters.set(path, given);
    this.course.parameters.push(...given);
  }

  #element(entry: Entry<'element'>): void {
    const { path = '', at, state, unit = null } = entry;
    const planned = this.#planned.get(path);
    if (state !== 'Running' || !planned) return this.#end(path, entry);
    const { description, level, template } = planned;
    const plans = planned.phase?.plans.map((index) => this.#plan.phases[index]?.equipment);
    const equipment = plans?.find((each) => each?.units[0] === unit);
    const control: RecordedElement['control'] = equipment ? (equipment.real ?? 'simulated') : undefined;
    const element = { path, description, level, template, unit, control, state, startedAt: at, endedAt: null };
    this.#open.set(path, element);
    this.course.elements.push(element);
    this.#given(entry);
  }

  #end(path: string, { state, at }: Entry<'element' | 'state'>): void {
    Object.assign(this.#open.get(path) ?? {}, { state, endedAt: at });
    this.#open.delete(path);
  }

  /** Whatever has started and not ended is in the batch's state, and ends with it. */
  #batchState(entry: Entry<'state'>): void {
    for (const [path, element] of this.#open) {
      if (hasEnded(entry.state)) this.#end(path, entry);
      else element.state = entry.state;
    }
  }

  #outputs(entry: Entry<'outputs'>): void {
    const { path = '' } = entry;
    const [planIndex = -1] = this.#planned.get(path)?.phase?.plans ?? [];
    const outputs = valuesOf(entry, entry.outputs, this.#plan.phases[planIndex]?.outputs ?? []);
    this.course.outputs.push(...outputs);
    const byName = new Map(outputs.map(({ name, value, unit }) => [name.toLowerCase(), { value, unit }]));
    for (const parameter of this.#parameters.get(path) ?? [])
      parameter.actual = byName.get(`${parameter.name.toLowerCase()}_actual`);
  }

  #prompt(entry: Entry<'prompt'>): void {
    const prompt = { ...momentOf(entry), step: entry.step, text: entry.text };
    this.#prompts.set(entry.prompt, prompt);
    this.course.prompts.push(prompt);
  }

  #answer(entry: Entry<'answer' | 'countersign'>): void {
    const { signature } = entry;
    const prompt = this.#prompts.get(entry.prompt);
    if (!prompt) return;
    if (entry.type === 'answer')
      prompt.answer = { value: entry.value, unit: unitOfAnswer(entry, prompt.text), signature };
    else if (prompt.answer) prompt.answer.countersignature = signature;
  }

  #result(entry: Entry<'result' | 'result-kept'>): void {
    const { name, value, unit, actor, provenance, type } = entry;
    this.course.results.push({ ...momentOf(entry), name, value, unit, actor, provenance, used: type === 'result' });
  }
}
