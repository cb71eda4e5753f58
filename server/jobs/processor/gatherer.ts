interface Waiting<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/** One trip to the store. What it gives picks out the answer to each of its questions. */
type Trip<Question, Answer> = (questions: Question[]) => Promise<(question: Question, place: number) => Answer>;

/** Lets many scopes share a trip to the store: while one is under way, the questions for the next gather. */
export class Gatherer<Question, Answer> {
  readonly #most: number;
  readonly #trip: Trip<Question, Answer>;
  readonly #waiting: Waiting<Question, Answer>[] = [];
  #working = false;

  constructor(most: number, trip: Trip<Question, Answer>) {
    this.#most = most;
    this.#trip = trip;
  }

  ask(question: Question): Promise<Answer> {
    const answer = new Promise<Answer>((resolve, reject) => this.#waiting.push({ question, resolve, reject }));
    if (!this.#working) void this.#work();
    return answer;
  }

  async #work(): Promise<void> {
    this.#working = true;
    // Those who ask in this same turn come along.
    await Promise.resolve();
    while (this.#waiting.length > 0) {
      const group = this.#waiting.splice(0, this.#most);
      try {
        const answerTo = await this.#trip(group.map(({ question }) => question));
        group.forEach((waiting, place) => waiting.resolve(answerTo(waiting.question, place)));
      } catch (error) {
        for (const waiting of group) waiting.reject(error);
      }
    }
    this.#working = false;
  }
}
