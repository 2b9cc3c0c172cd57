"""Mirror images, which the roster counts down and an undo gives back."""

from pydantic import BaseModel, ConfigDict

from heft.games.d20.settings import D20Entry, D20World


class Images(BaseModel):
    """One routine against one target: the images that it `found`, and those it has `taken` off
    the roster's count. `casting` tells when the GM has set that count anew."""

    model_config = ConfigDict(defer_build=True)

    found: int
    casting: int | None
    taken: int = 0

    @classmethod
    def now(cls, world: D20World, creature: str) -> "Images":
        entry = world.entry(creature)
        return cls(found=entry.images or 0, casting=entry.images_since)

    def count_down(self, entry: D20Entry, lost: int) -> D20Entry | None:
        """Notes that the routine has now cost `lost` images. Gives the entry to store, if any."""
        if entry.images is None or entry.images_since != self.casting:
            return None
        more = min(lost - self.taken, entry.images)
        self.taken += more
        return entry.model_copy(update={"images": entry.images - more}) if more else None
