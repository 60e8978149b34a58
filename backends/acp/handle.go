package acp

import "encoding/json"

// handle is what resumes a session, with what the agent will not tell again.
type handle struct {
	Session string `json:"session"`
	// Standard is the default model. A resumed session names its last one instead.
	Standard string `json:"standard,omitempty"`
	// Planning means that the agent was last told that plan mode is active.
	Planning bool `json:"planning,omitempty"`
}

func (h handle) String() string {
	data, _ := json.Marshal(h)
	return string(data)
}
