import { useQuery } from "../../api/useQuery";
import { AwaitedRow } from "../../ui/Awaited";
import { Group } from "../settings/Group";
import { DocumentSettings } from "./DocumentSettings";
import { ImageSettings } from "./ImageSettings";
import { SearchSettings } from "./SearchSettings";
import "./tools.css";

export default function ToolSettings() {
  const { data, problem, reload } = useQuery("tools.get", {});
  if (!data) {
    return (
      <Group title="Tools">
        <AwaitedRow problem={problem} />
      </Group>
    );
  }
  return (
    <>
      <SearchSettings overview={data} onChange={reload} />
      <ImageSettings images={data.setUp.images ?? {}} onChange={reload} />
      <DocumentSettings overview={data} onChange={reload} />
      <p className="dim small">The built-in agent gets each of these once it is set up. Other agents have their own.</p>
    </>
  );
}
