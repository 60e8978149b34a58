/** The price of all lines, in cents. */
export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
}

/** The price after a discount, in cents. */
export function total(lines, percentOff = 0) {
  const cents = subtotal(lines);
  return cents - (cents * percentOff) / 100;
}
