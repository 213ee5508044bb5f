import { createTheme, type CSSVariablesResolver } from '@mantine/core';
import { t } from 'i18next';

export const theme = createTheme({
  primaryColor: 'pine',
  primaryShade: { light: 7, dark: 6 },
  colors: {
    pine: [
      '#e9f6f4',
      '#d2ebe7',
      '#a6d8d1',
      '#77c3b9',
      '#4fb0a5',
      '#2f968c',
      '#1a7d75',
      '#126b66',
      '#0f5e5b',
      '#0a4745',
    ],
    dark: [
      '#dfe4e4',
      '#c0c7c7',
      '#9ba5a5',
      '#6b7676',
      '#3b4545',
      '#303939',
      '#262e2e',
      '#1c2323',
      '#161c1c',
      '#101515',
    ],
  },
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.125rem' }, h3: { fontSize: '1rem' } },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    CloseButton: { defaultProps: () => ({ 'aria-label': t('Close') }) },
    SegmentedControl: { defaultProps: { bg: 'light-dark(#e7ecea, #101515)' } },
    Badge: { defaultProps: { tt: 'none', fw: 600 } },
    Notification: { styles: { description: { color: 'var(--mantine-color-text)' } } },
  },
});

/** Mantine's own secondary and error colours are too faint for WCAG AA. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--roomlog-canvas': '#f5f7f6',
    '--mantine-color-orange-light': '#fff4e6',
    '--mantine-color-orange-light-color': '#a63a06',
    '--mantine-color-dimmed': '#5a6565',
    '--mantine-color-placeholder': '#6b7676',
    '--mantine-color-error': '#c22626',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b02323',
  },
  dark: {
    '--roomlog-canvas': '#161c1c',
    '--mantine-color-pine-light': '#17423f',
    '--mantine-color-pine-light-hover': '#1b514d',
    '--mantine-color-orange-light': '#43301b',
    '--mantine-color-orange-light-color': '#ffd8a8',
    '--mantine-color-dimmed': '#a3adad',
    '--mantine-color-placeholder': '#9ba5a5',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b02323',
  },
});
