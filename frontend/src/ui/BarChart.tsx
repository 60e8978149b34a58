import { type CSSProperties, type KeyboardEvent, useState } from "react";
import "./chart.css";

export interface Series {
  name: string;
  /** A colour of the theme. */
  tone: "accent" | "blue" | "key" | "ask" | "bad" | "dim";
}

interface Bar {
  /** Its place on the axis, such as a day. */
  label: string;
  /** One for each series, from the bottom up. */
  values: number[];
  /** What the readout says in place of the values. */
  readout?: string;
}

interface BarChartProps {
  /** What is counted, such as "Calls by hour". */
  title: string;
  series: Series[];
  bars: Bar[];
  format: (value: number) => string;
  height?: number;
  /** Takes the index of a bar that is clicked or entered. */
  onPick?: (index: number) => void;
}

const totalOf = ({ values }: Bar) => values.reduce((sum, value) => sum + value, 0);

/** Stacked bars, a few hundred at most. To a keyboard or a screen reader it is a slider that reads out each bar. */
export function BarChart({ title, series, bars, format, height = 120, onPick }: BarChartProps) {
  const [pointed, setPointed] = useState<number>();
  const last = bars.length - 1;
  const index = Math.min(pointed ?? last, last);
  const current = bars[index];
  if (!current) return null;
  const top = roundUp(Math.max(...bars.map(totalOf)));
  const parts = series.flatMap(({ name }, i) => (current.values[i] ? `${name} ${format(current.values[i])}` : []));
  const readout = `${current.label}: ${current.readout ?? (parts.join(" · ") || "none")}`;

  function onKeyDown(event: KeyboardEvent) {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (event.key === "Enter") onPick?.(index);
    if (to === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(to, last)));
  }

  return (
    <figure className="chart">
      <figcaption>
        <b>{title}</b>
        {pointed === undefined ? <Legend series={series.length > 1 ? series : []} /> : <span>{readout}</span>}
      </figcaption>
      <div className="chart-scale" aria-hidden="true">
        <span>{top > 0 && format(top)}</span>
        <span>0</span>
      </div>
      <div
        className="chart-plot"
        style={{ height, cursor: onPick && "pointer" }}
        role="slider"
        tabIndex={0}
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={readout}
        onKeyDown={onKeyDown}
        onClick={() => onPick?.(index)}
        onFocus={() => setPointed(index)}
        onBlur={() => setPointed(undefined)}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(undefined)}
      >
        {bars.map((bar, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a bar is its place on the axis.
          <div key={at} data-pointed={at === pointed} onPointerEnter={() => setPointed(at)}>
            {series.map(({ name, tone }, i) => {
              const value = bar.values[i] ?? 0;
              return value > 0 && <i key={name} style={{ ...paint(tone), height: `${(100 * value) / top}%` }} />;
            })}
          </div>
        ))}
      </div>
      <div className="chart-axis" aria-hidden="true">
        {[...new Set(last % 2 === 0 || last > 20 ? [0, last >> 1, last] : [0, last])].map((at) => (
          <span key={at}>{bars[at]?.label}</span>
        ))}
      </div>
    </figure>
  );
}

export function Legend({ series }: { series: Series[] }) {
  return (
    <span className="chart-legend">
      {series.map(({ name, tone }) => (
        <span key={name}>
          <i style={paint(tone)} />
          {name}
        </span>
      ))}
    </span>
  );
}

/** The style that fills a mark of a series. */
export function paint(tone: Series["tone"]): CSSProperties {
  return { background: `color-mix(in srgb, var(--${tone}) 72%, var(--bg))` };
}

/** The next number with one significant digit. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return value > 0 ? Math.ceil(value / unit) * unit : 0;
}
