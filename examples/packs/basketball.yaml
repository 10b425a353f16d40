version: 1
name: basketball
description: basketball play-by-play
split: line
events:
  roster:
    roster: true
    fields: {team: name, player: name}
  blocks: {cues: blocks, always: true, fields: {player: name}}
  makes:
    description: The player makes a shot from the field.
    cues: makes
    unless: free throw
    always: true
    fields:
      player: name
      feet: {type: int, phrase: N-foot}
      three: {type: bool, phrase: three point}
      two: {type: bool, phrase: two point}
  misses:
    description: The player misses a shot from the field, or it is blocked.
    cues: [misses, blocks]
    unless: free throw
    always: true
    fields:
      player: name
      feet: {type: int, phrase: N-foot}
      three: {type: bool, phrase: three point}
      two: {type: bool, phrase: two point}
  free_throw:
    cues: [makes ... free throw, misses ... free throw]
    always: true
    fields:
      player: name
      made: {type: bool, phrase: makes}
  rebound:
    cues: [offensive rebound, defensive rebound]
    always: true
    fields:
      player: name
      offensive: {type: bool, phrase: offensive}
  foul:
    description: The player commits a foul. It is never the one who draws it.
    cues: [foul, charge]
    unless: [technical, turnover, timeout]
    always: true
    fields: {player: name}
  turnover:
    description: The player loses the ball.
    cues: [turnover, bad pass, lost ball, traveling, steals]
    unless: [shot clock, 8 second, 5 second, no turnover]
    always: true
    fields: {player: name}
  assists: {cues: assists, always: true, fields: {player: name}}
  steals: {cues: steals, always: true, fields: {player: name}}
tables:
  - name: teams
    key: team
    lookup: {field: team, by: player, of: roster}
    columns:
      - {name: field_goals_made, take: count, of: makes}
      - {name: field_goals_attempted, take: count, of: [makes, misses]}
      # The text does not always mark a three. The arc is 23 feet 9 inches from the basket.
      - {name: three_pointers_made, take: count, of: makes, where: three or feet >= 23 and not two}
      - {name: three_pointers_attempted, take: count, of: [makes, misses], where: three or feet >= 23 and not two}
      - {name: free_throws_made, take: count, of: free_throw, where: made}
      - {name: free_throws_attempted, take: count, of: free_throw}
      - {name: rebounds, take: count, of: rebound}
      - {name: offensive_rebounds, take: count, of: rebound, where: offensive}
      - {name: defensive_rebounds, take: count, of: rebound, where: not offensive}
      - {name: personal_fouls, take: count, of: foul}
      - {name: assists, take: count, of: assists}
      - {name: blocks, take: count, of: blocks}
      - {name: steals, take: count, of: steals}
      - {name: points, formula: 2 * field_goals_made + three_pointers_made + free_throws_made}
      - {name: turnovers, take: count, of: turnover}
examples:
  - text: 9:40 Ivo Marsh makes 26-foot three point shot (Ty Okoro assists)
    events: makes(Ivo Marsh); assists(Ty Okoro)
  - text: 9:02 Ty Okoro blocks Sam Reyes's 3-foot layup
    events: blocks(Ty Okoro); misses(Sam Reyes)
  - text: 9:00 Cal Dunn Jr. defensive rebound
    events: rebound(Cal Dunn Jr)
  - text: 8:47 Ivo Marsh bad pass (Lon Petty steals)
    events: turnover(Ivo Marsh); steals(Lon Petty)
  - text: 8:30 Lon Petty reach in (Ty Okoro draws the foul)
    events: foul(Lon Petty)
  - text: 8:30 Ty Okoro misses free throw 1 of 2
    events: free_throw(Ty Okoro)
