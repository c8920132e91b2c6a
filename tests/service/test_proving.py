from bot.service import proving
from bot.store import dailies


async def test_par_is_proved_in_spare_time(app, db, clock, monkeypatch):
    monkeypatch.setattr(proving, "QUIET_SECONDS", 0)
    await dailies.add(db, clock().date(), 8, 60)  # the beam wins it in 31, and only the proof in 30
    await app.proving.prove_pars()
    daily = await dailies.of_day(db, clock().date())
    assert (daily.par, daily.par_proved) == (30, True)
