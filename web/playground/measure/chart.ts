// This must come before uPlot, so the other modules take uPlot from here.
import './valid-language.js';
import uPlot from 'uplot';

export { uPlot };

export const LINE_COLORS = ['#6fd6ee', '#ffc94d', '#f58fd0'] as const;

export const AXIS: uPlot.Axis = {
  stroke: '#9db2c0',
  font: '10px system-ui, sans-serif',
  labelFont: '11px system-ui, sans-serif',
  grid: { stroke: '#ffffff14', width: 1 },
  ticks: { show: false },
};
