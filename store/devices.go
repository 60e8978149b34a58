package store

import "time"

// Device is a browser that has been paired.
type Device struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	PairedAt int64  `json:"pairedAt"`
	// SeenAt is when it last connected or left.
	SeenAt int64 `json:"seenAt"`
}

const selectDevices = "SELECT json_object('id', id, 'name', name, 'pairedAt', paired_at, 'seenAt', seen_at) FROM devices "

// Devices lists them in the order of their pairing.
func (s *Store) Devices() ([]Device, error) {
	return all[Device](s, selectDevices+"ORDER BY paired_at, rowid")
}

// Device returns a device, or a ProblemNotFound.
func (s *Store) Device(id string) (Device, error) {
	return one[Device](s, "paired device `"+id+"`", selectDevices+"WHERE id = ?", id)
}

// DeviceWith returns the device whose token has that hash; one with no id if there is none.
func (s *Store) DeviceWith(hash string) (Device, error) {
	return first[Device](s, selectDevices+"WHERE hash = ?", hash)
}

func (s *Store) AddDevice(id, hash, name string) error {
	return s.change("INSERT INTO devices VALUES (?1, ?2, ?3, ?4, ?4)", id, hash, name, time.Now().UnixMilli())
}

func (s *Store) RenameDevice(id, name string) error {
	return s.change("UPDATE devices SET name = ? WHERE id = ?", name, id)
}

// SeeDevice notes that a device is here now.
func (s *Store) SeeDevice(id string) error {
	return s.write(false, func(t *tx) { t.exec("UPDATE devices SET seen_at = ? WHERE id = ?", time.Now().UnixMilli(), id) })
}

// DeleteDevice forgets a device, and so its token.
func (s *Store) DeleteDevice(id string) error {
	return s.change("DELETE FROM devices WHERE id = ?", id)
}
