import { type ComponentProps, useId } from "react";

interface SelectFieldProps<Value extends string> extends ComponentProps<"select"> {
  label: string;
  /** Labels by value. */
  options: Partial<Record<Value, string>>;
  onChoose?: (value: NoInfer<Value>) => void;
}

export function SelectField<Value extends string>({ label, options, onChoose, ...select }: SelectFieldProps<Value>) {
  const id = useId();
  return (
    <div className="labelled">
      <label htmlFor={id}>{label}</label>
      <select id={id} className="field" onChange={({ target }) => onChoose?.(target.value as Value)} {...select}>
        {Object.entries<string | undefined>(options).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
