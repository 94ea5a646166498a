class_name SoundBank
extends HeirloomCapability
## The game's sounds, made from sine waves.

enum Sound { GEM, HURT, FALL }

const MIX_RATE := 22050
const NOTE_SECONDS := 0.07
## The pitches of each sound's notes, in hertz.
const NOTES: Dictionary[Sound, Array] = {
	Sound.GEM: [880.0, 1320.0], Sound.HURT: [196.0, 147.0], Sound.FALL: [392.0, 294.0, 196.0, 98.0]
}

var _settings: Settings
var _streams: Dictionary[Sound, AudioStream] = {}


func _init(settings: Settings) -> void:
	_settings = settings


## Makes every sound.
func synthesise() -> void:
	for sound in NOTES:
		var stream := AudioStreamWAV.new()
		stream.format = AudioStreamWAV.FORMAT_16_BITS
		stream.mix_rate = MIX_RATE
		stream.data = _samples(NOTES[sound])
		_streams[sound] = stream


## Plays a sound on [param speaker], unless the game is muted.
func play(sound: Sound, speaker: AudioStreamPlayer) -> void:
	if not _settings.muted:
		speaker.stream = _streams[sound]
		speaker.play()


func _samples(pitches: Array) -> PackedByteArray:
	var samples := StreamPeerBuffer.new()
	var length := int(MIX_RATE * NOTE_SECONDS)
	for pitch: float in pitches:
		for i in length:
			var fade := 1.0 - float(i) / length
			samples.put_16(int(sin(TAU * pitch * i / MIX_RATE) * fade * 6000.0))
	return samples.data_array
