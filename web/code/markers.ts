import type { Finding, Problem } from '../../engine/documents/problem.ts';
import { type editor, MarkerSeverity, Range } from './monaco.ts';
import { rangeOf } from './spans.ts';

/** In `st` a problem is placed by its span, and in `yaml`, which is a whole document, by its line and column. */
export type CodeProblem = Problem | (Finding & Pick<Problem, 'severity'>);

export function placeOf(model: editor.ITextModel, problem: CodeProblem): Range {
  if ('line' in problem && model.getLanguageId() === 'yaml')
    return new Range(problem.line, problem.column, problem.endLine, problem.endColumn);
  return rangeOf(model, problem.span ?? { start: 0, end: model.getValueLength() });
}

export function markerOf(model: editor.ITextModel, problem: CodeProblem): editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = placeOf(model, problem);
  const { severity, code, message, hint } = problem;
  return {
    severity: severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
    code,
    message: hint ? `${message}\n${hint}` : message,
    startLineNumber,
    startColumn,
    endLineNumber,
    endColumn,
  };
}
