import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

const useThemes = create<{ system: Theme; chosen: Theme | null }>()(
  persist((): { system: Theme; chosen: Theme | null } => ({ system: systemTheme(), chosen: null }), {
    name: 'phaseline.theme',
    partialize: ({ chosen }) => ({ chosen }),
  }),
);

function paint(): void {
  const { chosen, system } = useThemes.getState();
  document.documentElement.dataset.theme = chosen ?? system;
}

paint();
useThemes.subscribe(paint);
systemIsDark.addEventListener('change', () => useThemes.setState({ system: systemTheme() }));

/** The theme in force: the system's, until the user chooses one. */
export function useTheme(): Theme {
  return useThemes(({ chosen, system }) => chosen ?? system);
}

export function chooseTheme(chosen: Theme): void {
  useThemes.setState({ chosen });
}
