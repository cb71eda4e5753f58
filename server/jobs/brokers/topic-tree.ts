import { LIMITS } from '../../../engine/limits.ts';

export type Intent = 'commands' | 'events' | 'data' | 'metadata';

/** `{prefix}/{scope levels}/{discriminator}/{intent}` */
export class TopicTree {
  readonly prefix: string;
  readonly discriminator: string;

  constructor(prefix: string, discriminator = '') {
    this.prefix = prefix;
    this.discriminator = discriminator;
  }

  /** The tree as one word, which names its consumer group, session and bucket. */
  get name(): string {
    return [this.prefix, this.discriminator].filter(Boolean).join('-').replace(/[./]/g, '-');
  }

  /** The empty scope stands for the site as a whole. */
  topic(scope: string, intent: Intent, ...below: string[]): string {
    return [this.prefix, scope.replaceAll('.', '/'), this.discriminator, intent, ...below].filter(Boolean).join('/');
  }

  /**
   * One for each depth of scope, with `+` for a level, since a wildcard for many levels must come last.
   * Those without a scope are heard too, so that they can be refused.
   */
  commandFilters(): string[] {
    return Array.from({ length: LIMITS.scopeLevels + 1 }, (_, depth) =>
      this.topic(Array<string>(depth).fill('+').join('.'), 'commands'),
    );
  }
}
