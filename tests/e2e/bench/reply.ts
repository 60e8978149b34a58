// The Markdown that the model streams. Each line of it holds a numbered mark, by which its arrival is timed.

export const markPattern = /mark\d+x/g;

/** So many sections of 1.8 kB, each with prose, a list and a block of code. */
export function markdown(sections: number): string {
  const section =
    `## Step @\n\n${"The probe holds `pool.mu` while it **waits**, so @ queues behind it. ".repeat(11)}\n\n` +
    `${"- One more @ to check in [the guide](https://example.com)\n".repeat(5)}\n` +
    `\`\`\`go\n${'if err := p.ping("db"); err != nil { return @ }\n'.repeat(12)}\`\`\`\n\n`;
  let marks = 0;
  return `${section.repeat(sections).replaceAll("@", () => `mark${marks++}x`)}The end.`;
}

/** The step that says a text in 2,000 deltas, at 200 a second. */
export const streamed = (say: string) => ({ say, chunk: Math.ceil(say.length / 2000), paceMs: 5 });
